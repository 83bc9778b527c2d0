"""Sends reviews through real processes while they fail, in an order that the seed fixes."""

import contextlib
import itertools
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import httpx2
import sqlalchemy

from loandesk.llm.breaker import PAUSE_S
from tests.chaos.calling import until_accepted
from tests.chaos.documents import add_with_a_document
from tests.chaos.faults import FAULTS, LEASE_S
from tests.chaos.underwriter import Underwriter
from tests.support.desk import Desk, sample
from tests.support.document_script import pointing
from tests.support.model_server import Answer, ScriptedModel
from tests.support.processes import wait_until
from tests.support.receiver import Receiver
from tests.support.servers import Postgres, Redis

SAMPLES = ("A101", "A102", "A103")
_CALLERS = 4
_MOST_OPEN = 150
_A_DOCUMENT_IN = 25  # few, since reading one starts a process
_BREAKER_LAG = timedelta(seconds=3 * PAUSE_S)  # a worker finds out at its next probe
_SCRIPT = pointing()


class ChaosRun:
    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.accepted = {}  # review id: (sample, with the panel, priority)
        self.uploads = {}  # by applicant id
        self.retries = []  # what each request that had to be sent again was for
        self.model_fault = None  # a script that gives an error, or None to let the call through
        self.model_faults = []  # when each began and ended
        self.faults, self.posts_without_redis_s = Counter(), []
        self.recoveries_s = []
        self._numbers, self._serials = itertools.count(), itertools.count(1)
        self.followed, self._ended = [], threading.Event()  # the feed, as it was read during the faults
        self._follower = threading.Thread(target=self._follow_the_feed)
        self._folder, self._cleanup = folder, contextlib.ExitStack()

    def __enter__(self):
        with self._cleanup as cleanup:
            self.model = ScriptedModel(self._answer)
            cleanup.callback(self.model.close)
            self.receiver = cleanup.enter_context(Receiver())
            self.postgres = Postgres()
            cleanup.callback(self.postgres.remove)
            self.desk = Desk(
                self._folder,
                database_url=self.postgres.new_database(),
                model="gpt-4.1-mini",
                model_url=self.model.url,
                model_rates="listed",
                lease_s=LEASE_S,
                webhook_hosts=self.receiver.host,
            )
            self.desk.redis = Redis(self._folder)
            cleanup.callback(self.desk.redis.stop)
            self.desk.settings["broker_url"] = self.desk.redis.url
            cleanup.callback(self.desk.close)
            self.desk.start().start_worker()
            self.webhook = self.desk.api.post("/webhooks", json={"url": self.receiver.url}).json()
            self.receiver.answer = self.take_if_signed
            self.underwriter = Underwriter(self)
            cleanup.callback(self.underwriter.stop)
            cleanup.callback(self._stop_following)
            self._follower.start()
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def play(self, reviews, faults):
        """Each fault strikes while its own share of the reviews is flowing."""
        rounds = [self.random.sample(FAULTS, len(FAULTS)) for _ in range(faults // len(FAULTS) + 1)]
        share, places = -(-reviews // faults), itertools.count()
        with ThreadPoolExecutor(_CALLERS) as callers:
            for fault in itertools.islice(itertools.chain(*rounds), faults):
                wait_until(lambda: self._open_jobs() < _MOST_OPEN, "the queue to move", 300, every_s=0.2)
                sending = [callers.submit(self._apply, next(places)) for _ in range(share)]
                time.sleep(self.random.uniform(0.1, 0.5))
                fault(self)
                self.faults[fault.__name__] += 1
                for sent in sending:
                    sent.result()
        wait_until(lambda: self._open_jobs() == 0, "every review to end", 300, every_s=0.2)
        self._stop_following()
        self.underwriter.stop()

    def submit_one(self, priority=None, document_turn=None):
        """As a careful caller does: the same Idempotency-Key again, until a 202."""
        number = next(self._numbers)
        applicant_id, panel = f"C{number}", number % 4 == 0
        priority = priority or ("batch" if number % 5 < 2 else "live")
        if document_turn is None:
            which = SAMPLES[number % 3]
            record = sample(which)
        else:
            which, record = "A101", add_with_a_document(self, applicant_id, document_turn)
        body = {"applicant_id": applicant_id, "applicant": record, "panel": panel, "priority": priority}
        headers = {"Idempotency-Key": str(number)}
        review = until_accepted(
            self, "review", lambda: self.desk.api.post("/reviews", json=body, headers=headers)
        )
        self.accepted[review["id"]] = (which, panel, priority)

    def met_a_model_fault(self, job):
        began, ended = (datetime.fromisoformat(job[name]) for name in ("created_at", "finished_at"))
        return any(began < until + _BREAKER_LAG and ended > since for since, until in self.model_faults)

    def watch_recovery(self, killed_at):
        """Times how long it takes until no job that was running at the kill is left."""
        held = [job_id for (job_id,) in self.desk.sql("SELECT id FROM jobs WHERE status = 'running'")]
        left = "SELECT 1 FROM jobs WHERE id = ANY(:held) AND finished_at IS NULL"
        wait_until(lambda: not self.desk.sql(left, held=held), "the dead worker's jobs", 120, every_s=0.1)
        if self.desk.sql("SELECT 1 FROM jobs WHERE id = ANY(:held) AND attempts > 1", held=held):
            self.recoveries_s.append(time.monotonic() - killed_at)

    def take_if_signed(self, received):
        received.verified(self.webhook["secret"])
        return 204

    def _apply(self, place):
        turn, without_one = divmod(place, _A_DOCUMENT_IN)
        self.submit_one(document_turn=None if without_one else turn)

    def _stop_following(self):
        self._ended.set()
        self._follower.join()

    def _follow_the_feed(self):
        cursor = ""
        while not self._ended.wait(0.2):
            with contextlib.suppress(httpx2.HTTPError):
                page = self.desk.get("/events", cursor=cursor)
                self.followed += page["items"]
                cursor = page["next_cursor"]
                for event in page["items"]:
                    self.underwriter.hear_of(event)

    def _open_jobs(self):
        try:
            return self.desk.sql("SELECT count(*) FROM jobs WHERE status IN ('queued', 'running')")[0][0]
        except sqlalchemy.exc.OperationalError:
            return _MOST_OPEN

    def _answer(self, asked):
        """Each reply bears a serial number, so that the ledger can be matched with the model's own log."""
        asked.serial = next(self._serials)
        asked.failed_with = (fault := self.model_fault) and fault(asked)
        if asked.failed_with:
            return asked.failed_with
        time.sleep(0.05 + asked.serial % 7 * 0.03)
        content = _SCRIPT(asked) | {"serial": asked.serial}
        del asked.body["messages"], asked.body["response_format"]  # or a long run keeps every prompt
        return Answer(content)
