PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps

.PHONY: demo run test lint bench chaos openapi lock

demo: .venv/installed
	@$(BIN)/loandesk demo

run: .venv/installed
	@$(BIN)/loandesk serve --samples

# Hundreds of processes start, so let them keep their compiled modules.
# Reordering would leave the files with a few long tests to the end.
test: .venv/installed-dev
	env -u PYTHONDONTWRITEBYTECODE $(BIN)/python -m pytest --numprocesses 4 --dist loadfile --no-loadscope-reorder

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

chaos: .venv/installed-dev
	$(BIN)/python -m tests.chaos --reviews 10000 --faults 100

openapi: .venv/installed-dev
	$(BIN)/python -m tests.support.openapi_file

lock:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.lock
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml \
		--group dev --group bench -c requirements.lock -o requirements-dev.lock

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Loandesk needs Python 3.11 or later. Name one with PYTHON=.")'
	@$(PYTHON) -m venv .venv

.venv/installed: requirements.lock pyproject.toml | $(BIN)/python
	@echo "Installing into .venv. This takes a minute, once." >&2
	@$(PIP) -r requirements.lock
	@$(PIP) -e .
	@touch $@

.venv/installed-dev: requirements-dev.lock .venv/installed
	@$(PIP) -r requirements-dev.lock
	@touch $@
