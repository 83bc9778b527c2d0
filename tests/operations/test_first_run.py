"""What a new user sees first."""

import json
import os
import pty
import re
import subprocess

from tests.support.processes import Process, require_program, wait_until


def test_the_demo_shows_three_results_and_a_contradicted_income_with_no_model(new_desk):
    desk = new_desk(start=False)

    shown = desk.cli("demo").stdout

    assert re.findall(r"^(A10\d) +(\w+) / (\w+)", shown, re.MULTILINE) == [
        ("A101", "approve", "low"),
        ("A102", "approve", "medium"),
        ("A103", "needs_review", "high"),
    ]
    for label, text in {
        "stated income": "1,800,000 a year",
        "found": "1,200,000 a year (contradicted)",
        "quoted line": '"Gross pay 100,000.00" (sample-pay-slip.pdf, page 1)',
        "recommendation": "was approve / low risk, is now needs_review / low risk",
    }.items():
        assert re.search(rf"^  {label} +{re.escape(text)}$", shown, re.MULTILINE), label
    assert "No model was used: $0 for 0 model calls." in shown
    assert "LOANDESK_MODEL" in shown
    assert not desk.settings["data_dir"].exists()


def test_a_first_serve_on_a_terminal_shows_a_key_and_a_curl_line_that_works(new_desk):
    require_program("curl", "apt-get install curl")
    desk, (screen, terminal) = new_desk(start=False), pty.openpty()
    arguments, device, shown = ["serve", "--port", desk.port], os.ttyname(terminal), bytearray()
    server = Process.loandesk(arguments, desk.environment(), desk.folder, device, device)
    os.set_blocking(screen, False)

    def curl_line():
        with open(screen, "rb", closefd=False) as output:
            shown.extend(output.read() or b"")
        return re.search(r"(curl .*)\r\n", shown.decode())

    try:
        command = wait_until(curl_line, "the greeting")[1]
        answer = subprocess.run(command, shell=True, capture_output=True, env=desk.environment(), timeout=90)
    finally:
        server.kill()
        os.close(screen)
        os.close(terminal)

    assert json.loads(answer.stdout)["result"]["recommendation"] == "approve"


def test_a_first_serve_elsewhere_says_how_to_make_a_key_and_logs_none(new_desk):
    desk = new_desk()

    assert "loandesk keys create" in desk.logs()
    assert desk.sql("SELECT * FROM api_keys") == []


def test_logs_are_json_and_carry_the_review_id(desk):
    review = desk.review()

    line = wait_until(lambda: re.search(f"(?m)^(?=.*job_ended).*{review['id']}.*", desk.logs()), "the log")[0]

    assert (json.loads(line)["event"], json.loads(line)["review_id"]) == ("job_ended", review["id"])


def test_a_worker_without_a_broker_and_a_port_in_use_are_explained(new_desk):
    desk = new_desk()

    worker, second = desk.cli("worker", check=False), desk.cli("serve", "--port", desk.port, check=False)

    assert (worker.returncode, second.returncode) == (2, 2)
    assert "LOANDESK_BROKER_URL" in worker.stderr
    assert "in use" in second.stderr
