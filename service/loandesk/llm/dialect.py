"""Learns what a server takes. A refused request is made plainer, and a change is kept only if it helped."""

import re
import threading
import time

from loandesk.domain.values import Json
from loandesk.llm.exchange import Request
from loandesk.llm.request_body import CAP_NAMES, CHANGES, Change, body_of, naming
from loandesk.logs import log
from loandesk.settings import Settings

REMEMBER_S = 3600  # a provider may mend its server, or put another model behind the same name
CAP_GROWTH = 4
MOST_CAP_GROWTH = 16
_PAUSE_AFTER_VAIN_GUESSES_S = 300
_CAP = naming(*CAP_NAMES)
_EVERY_SCHEMA = ""

_Lesson = tuple[str, str]  # a change's name, and the schema that it is about


class Dialect:
    """One for each process."""

    def __init__(self, settings: Settings) -> None:
        self.options = settings.model_options or {}
        own_caps = [self.options[name] for name in CAP_NAMES if self.options.get(name)]
        self.cap: int = own_caps[0] if own_caps else settings.model_max_tokens
        # A cap that the operator chose is a limit on spending, so it is never raised.
        is_chosen = own_caps or "model_max_tokens" in settings.model_fields_set
        self.highest_cap = self.cap * (1 if is_chosen else MOST_CAP_GROWTH)
        self.safe_cap = self.cap  # the first, or a higher one that the server has accepted
        self._from_the_start = {"max_tokens"} if settings.uses_openai else set()
        self.lock = threading.RLock()
        self._forget()

    def changes_for(self, schema: str = _EVERY_SCHEMA) -> set[str]:
        with self.lock:
            if time.monotonic() > self._forget_at:
                self._forget()
            return self._from_the_start | {name for name, of in self.learned if of in (_EVERY_SCHEMA, schema)}

    def learn(self, name: str, schema: str = _EVERY_SCHEMA) -> None:
        with self.lock:
            if name in self.changes_for(schema):
                return
            self.learned.append((name, schema))
        detail = "The model's server refuses this, so requests now go without it."
        log.warning("model_request_adapted", dropped=name, schema=schema or None, detail=detail)

    def _forget(self) -> None:
        self.learned: list[_Lesson] = []
        self.taken: set[_Lesson] = set()  # what the server has accepted, by the change that would drop it
        self.forms_taken: set[tuple[str, int]] = set()
        self.guess_from = 0.0
        self._forget_at = time.monotonic() + REMEMBER_S


class Draft:
    """One request, through the forms that it takes until the server accepts it."""

    def __init__(self, dialect: Dialect, request: Request) -> None:
        self._dialect, self._request = dialect, request
        self._schema: str = request.schema["title"] if request.schema else _EVERY_SCHEMA
        self._learned: set[str] = set()
        self._tried: list[Change] = []
        self._helped: list[Change] = []
        self._was_named = self._has_guessed = False
        self.refresh()

    def refresh(self) -> None:
        """Takes in what other requests have learned meanwhile."""
        self.cap = self._dialect.cap
        if (learned := self._dialect.changes_for(self._schema)) != self._learned:
            # That may be all that was wrong, and a later success must not be put down to our own guess.
            self._learned, self._tried = learned, list(self._helped)
        self._changes = learned | {change.name for change in self._tried}
        self.body = self._body(self._changes)
        self.has_changed = False  # since it was last sent, so that it is worth sending again

    def accepted(self) -> None:
        dialect = self._dialect
        with dialect.lock:
            dialect.safe_cap = max(dialect.safe_cap, self.cap)
            takes_schemas = any(name == "json_schema" for name, _ in dialect.taken)
            for change in [*self._helped, *self._tried[-1:]]:
                is_about_this_schema = change.about_schema and takes_schemas
                dialect.learn(change.name, self._schema if is_about_this_schema else _EVERY_SCHEMA)
            # Working out what a body holds is dear, so it is done once for each form of request.
            if (form := (self._schema, len(dialect.learned))) not in dialect.forms_taken or self._tried:
                dialect.forms_taken.add(form)
                dialect.taken |= {self._lesson(change) for change in self._possible()}

    def adapt(self, complaint: str) -> bool:
        """After a refusal. False if there is nothing left to try."""
        if self._tried and self._was_named and not self._tried[-1].named_by.search(complaint):
            self._helped.append(self._tried[-1])  # the server has moved on to something else
        with self._dialect.lock:
            if self._dialect.changes_for(self._schema) != self._learned:
                return True
            if self.cap > self._dialect.safe_cap and _CAP.search(complaint):
                lower = min(self._dialect.highest_cap, self.cap // CAP_GROWTH)
                self._dialect.cap = self._dialect.highest_cap = lower
                return True
            possible = self._possible()
            if named := [each for each in possible if self._is_named(each, complaint)]:
                return self._try(named[0], was_named=True)
            return not self.names_an_option(complaint) and self._guess(possible)

    def names_an_option(self, complaint: str) -> bool:
        options = [re.escape(name) for name, value in self._dialect.options.items() if value is not None]
        return bool(options and naming(*options).search(complaint))

    def raise_cap(self) -> bool:
        """After reasoning has filled the cap. False if it may go no higher."""
        dialect = self._dialect
        with dialect.lock:
            if self.cap >= dialect.highest_cap or not any(name in self.body for name in CAP_NAMES):
                return False
            if dialect.cap == self.cap:
                dialect.cap *= CAP_GROWTH
                log.warning("model_token_cap_raised", max_tokens=dialect.cap)
            return True

    def _is_named(self, change: Change, complaint: str) -> bool:
        # A server that has taken a cap before is complaining of the prompt's length, so the cap stays.
        if change.name in CAP_NAMES and self._lesson(change) in self._dialect.taken:
            return False
        return bool(change.named_by.search(complaint))

    def _guess(self, possible: list[Change]) -> bool:
        """Only at what the server has never accepted, so a fault in one prompt costs one request."""
        dialect = self._dialect
        new = [each for each in possible if each.guess and self._lesson(each) not in dialect.taken]
        if new and (self._has_guessed or time.monotonic() >= dialect.guess_from):
            self._has_guessed = True
            return self._try(new[0], was_named=False)
        if self._has_guessed:
            dialect.guess_from = time.monotonic() + _PAUSE_AFTER_VAIN_GUESSES_S
        return False

    def _try(self, change: Change, was_named: bool) -> bool:
        self._tried.append(change)
        self._was_named = was_named
        return True

    def _possible(self) -> list[Change]:
        return [change for change in CHANGES if self._body(self._changes | {change.name}) != self.body]

    def _lesson(self, change: Change) -> _Lesson:
        return change.name, self._schema if change.about_schema else _EVERY_SCHEMA

    def _body(self, changes: set[str]) -> Json:
        return body_of(self._request, self.cap, changes, self._dialect.options)
