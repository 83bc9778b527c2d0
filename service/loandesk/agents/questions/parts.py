"""One part of a question, once code has checked it. The reader's step stores these."""

from loandesk.domain.conversations.asks import Topic
from loandesk.domain.review.scenarios.scenario import Scenario
from loandesk.domain.values import Frozen


class Refusal(Exception):
    """The part was understood, and can't be answered. The message says why."""


class Part(Frozen):
    topic: Topic | None  # None for what can't be answered
    quote: str | None = None  # as the question has it
    scenario: Scenario = Scenario()
    tier: str | None = None  # the one to solve for
    after_months: int | None = None
    left_out: tuple[str, ...] = ()  # suppositions that no fact stands for
    figures: tuple[str, ...] = ()  # those of the question that it uses
    refusal: str | None = None

    @property
    def accounted_for(self) -> tuple[str, ...]:
        """The words of the question that its answer uses, or owns up to leaving out."""
        return (
            *self.figures,
            *self.left_out,
            *([self.quote] if self.quote and (self.refusal or not self.topic) else []),
        )
