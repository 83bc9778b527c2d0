"""A client that openapi-python-client makes from openapi.yaml, with its default settings."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.document_script import pointing, slip
from tests.support.openapi_file import PATH
from tests.support.processes import REPOSITORY, clean_environment
from tests.support.review_script import finding, reading

TOOLS = REPOSITORY / ".tools-client/bin"
GENERATOR = TOOLS / "openapi-python-client"

pytestmark = pytest.mark.skipif(
    not GENERATOR.exists(), reason="openapi-python-client is not installed. To get it: .ci/run"
)


def run(command, folder):
    path = f"{TOOLS}{os.pathsep}{os.environ['PATH']}"  # the generator looks there for its ruff
    env = clean_environment(PATH=path, PYTHONPATH=folder / "loandesk-client")
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("client")


@pytest.fixture(scope="module")
def generation(folder):
    return run([GENERATOR, "generate", "--path", PATH, "--fail-on-warning"], folder)


def test_the_client_is_generated_with_no_warning(generation):
    assert (generation.returncode, generation.stderr) == (0, "")


@pytest.mark.usefixtures("generation")
def test_the_client_completes_a_review_and_loses_nothing_of_any_answer(folder, new_desk, model):
    late = finding("arrears", "Missed two payments last spring.")
    model.script = pointing(otherwise=reading(findings=[late]))
    desk = new_desk(model=model)
    (folder / "slip.pdf").write_bytes(slip())
    program = Path(__file__).with_name("client_program.py")

    ran = run([TOOLS / "python", program, desk.url, desk.key(), "slip.pdf"], folder)

    assert ran.returncode == 0, ran.stderr
    assert [decision["outcome"] for decision in desk.get("/decisions")["items"]] == ["denied"]
