"""What is asked of a release, to record it, and of today's code, to compare.

A probe takes its input from the release's folder, so that a later maker may use other input.
"""

import csv
import io
import json

from tests.support.desk import WAIT
from tests.support.intake_chat import Chat
from tests.support.prometheus import samples_in
from tests.support.questions_script import ask
from tests.support.review_script import PANEL
from tests.upgrade.answers import repeatable, without
from tests.upgrade.installation import fresh
from tests.upgrade.releases import read

_BY_THE_CLOCK_OR_PROCESS = ("loandesk_spent_today", "loandesk_oldest_", "loandesk_http_requests")


def reads(desk, paths):
    said = {path: desk.api.get(path).raise_for_status().json() for path in paths}
    for key in said.get("/keys", {}).get("items", ()):
        key.pop("last_used_at", None)  # these very reads move it
    return said


def export(desk):
    return list(csv.DictReader(io.StringIO(desk.api.get("/exports/results").raise_for_status().text)))


def metric_samples(desk):
    samples = samples_in(desk.as_role("monitor").get("/metrics").raise_for_status().text)
    return [sample for sample in samples if not sample.name.startswith(_BY_THE_CLOCK_OR_PROCESS)]


def send(desk, request):
    """A POST as the origination system, with an Idempotency-Key."""
    return desk.as_role("client").post(**request).raise_for_status()


def repeats(desk, requests):
    """Without an intake's link, which is a secret and names the port."""
    answers = {name: send(desk, request) for name, request in requests.items()}
    return {
        name: {"status": answer.status_code, "body": without(answer.json(), "token", "applicant_url")}
        for name, answer in answers.items()
    }


def finish_open_jobs(desk, held):
    ended = {name: desk.api.get(path, headers=WAIT).json() for name, path in held["open_jobs"].items()}
    return {
        "jobs": {name: repeatable(job) for name, job in ended.items()},
        "bought": sorted(asked.shape or "tools" for asked in desk.model.requests),
    }


def finish_intake(desk, held):
    """With the link's token. Only its hash was kept, so it comes from repeating the first request."""
    chat = Chat(desk, send(desk, held["requests"]["intake"]).json())
    messages = [chat.say(text) for text in held["still_to_say"]]
    chat.submit().raise_for_status()
    return {
        "messages": [repeatable(message) for message in messages],
        "applicant": repeatable(desk.get(f"/applicants/{chat.applicant_id}")),
        "review": repeatable(desk.ended({"id": desk.get(chat.path)["review_id"]})),
    }


def decide(desk, held):
    """Changes a decision that the release took."""
    review, body = held["to_decide"]["review"], held["to_decide"]["body"]
    desk.as_role("underwriter").post(f"{review}/decisions", json=body).raise_for_status()
    return {
        "decisions": [repeatable(decision) for decision in desk.get(f"{review}/decisions")["items"]],
        "status": desk.get(f"/applicants/{desk.get(review)['applicant_id']}")["status"],
    }


def question(desk, held):
    return repeatable(ask(desk, held["to_ask"]["review"], held["to_ask"]["text"]))


def import_with_map(folder, files):
    with fresh(folder) as desk:
        ran = desk.cli("import", files / "applicants.csv", "--map", files / "map.yaml", "--json", check=False)
        # `updated_by` is whoever runs the command.
        stored = [without(repeatable(found), "updated_by") for found in desk.get("/applicants")["items"]]
    return {
        "exit": ran.returncode,
        "report": without(json.loads(ran.stdout), "import_id"),
        "applicants": stored,
    }


def review_with_reviewer(folder, files):
    """For each applicant: the panel, and which of the record's texts the file's reviewer was shown."""
    [prompt] = (files / "prompts").iterdir()
    instruction = prompt.read_text("utf-8").splitlines()[-1]
    gave = {}
    with fresh(folder, prompts_dir=files / "prompts") as desk:
        for name, record in read(files / "applicants.json").items():
            desk.model.requests.clear()
            panel = desk.review(record, name, panel=True)["panel"]
            said = "".join(
                a.said for a in desk.model.requests if a.shape == PANEL and instruction in a.system
            )
            shown = [field for field in ("purpose", "employer") if field in record and record[field] in said]
            gave[name] = {"panel": panel, "asked": bool(said), "shown": shown}
    return gave
