"""The API does what openapi.yaml says."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.openapi_file import PATH, generated
from tests.support.processes import clean_environment

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


def test_openapi_yaml_is_current():
    assert PATH.read_text(encoding="utf-8") == generated(), "Run `make openapi`."


@pytest.mark.parametrize("layout", ["split"])  # PostgreSQL refuses more than SQLite does
def test_schemathesis_finds_no_server_error_and_no_breach(new_desk, layout):
    desk = new_desk(layout)
    review = desk.review(panel=True)
    intake = desk.api.post("/intakes").json()
    # Real ids, so that it gets past the 404s.
    known = {"review_id": review["id"], "intake_id": intake["id"]}
    config = "[parameters]\n" + "".join(f'"path.{name}" = "{value}"\n' for name, value in known.items())
    (desk.folder / "schemathesis.toml").write_text(config)
    command = [Path(sys.executable).with_name("schemathesis"), "run", PATH, "--url", desk.url]
    command += ["--header", f"Authorization: Bearer {desk.key()}", "--checks", ",".join(CHECKS)]
    command += ["--phases", "examples,fuzzing", "--max-examples", "8", "--seed", "1", "--no-color"]
    command += ["--suppress-health-check", "all", "--request-timeout", "90"]

    ran = subprocess.run(command, cwd=desk.folder, env=clean_environment(), capture_output=True, text=True)

    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "request_failed" not in desk.logs()
    assert "job_failed" not in desk.logs()
