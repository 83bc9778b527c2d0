"""A model that plays the coach's four agents, and a search server, both on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from tests.support.desk import WAIT

INTENT, TEACHING, DRAFT, VERDICT = "QuestionIntent", "Teaching", "CoachDraft", "ComplianceVerdict"
HARMLESS = "Spreading money widely lowers the harm that one failure can do."
NEUTRAL_REWRITE = "Higher expected returns come with larger swings. How long could you wait?"
PASS = {"verdict": "pass", "reason": "Fine.", "rewrite": None}


def fail(rewrite=None):
    return {"verdict": "fail", "reason": "Not neutral.", "rewrite": rewrite}


def coaching(
    draft=HARMLESS, on_draft=PASS, on_rewrite=PASS, intent="savings_retirement", cited=("investing-basics",)
):
    def script(asked):
        if asked.shape == INTENT:
            return {"intent": intent}
        if asked.shape == TEACHING:
            return {"subject": "Money", "cited": list(cited), "fit": "same subject"}
        if asked.shape == DRAFT:
            question = "What is your goal?"
            return {
                "explanation": draft,
                "trade_offs": "Growth brings risk.",
                "clarifying_question": question,
            }
        return on_draft if "<material>" in asked.said else on_rewrite

    return script


def ask(client, text="How does investing in stocks work?", **headers):
    answer = client.post("/coach/questions", json={"text": text}, headers=WAIT | headers)
    assert answer.status_code == 202, answer.text
    assert answer.json()["finished_at"]
    return answer.json()


def steps_of(client, question):
    return client.get(f"/coach/questions/{question['id']}/steps").raise_for_status().json()["items"]


class SearchServer(ThreadingHTTPServer):
    """Answers with `status` and `reply`, and keeps each query."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _SearchHandler)
        self.status, self.reply, self.queries = 200, {"results": []}, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _SearchHandler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        server.queries.append(parse_qs(address.query)["q"][0])
        body = server.reply if isinstance(server.reply, bytes) else json.dumps(server.reply).encode()
        self.send_response(server.status if address.path == "/search" else 404)
        self.end_headers()
        self.wfile.write(body)
