"""A question to the money coach, as callers read it."""

from typing import Literal, TypedDict

from pydantic import Field

from loandesk.domain.jobs import Job, JobInput
from loandesk.domain.values import Frozen, Json

MAX_QUESTIONS_A_TOKEN = 30

Intent = Literal["debt", "savings_retirement", "spending", "advice_seeking", "off_topic"]


class Source(Frozen):
    id: str = Field(description="An article's file name without its ending, or a page's address.")
    title: str
    url: str | None = Field(description="Null for an article of the library.")


class CoachTopic(Frozen):
    id: str = Field(description="An article's file name without its ending.")
    title: str = Field(description="Sent as a question, it gets the article.")


class CoachInput(JobInput):
    text: str


class CoachOutcome(TypedDict):
    answer: str
    intent: Intent
    sources: list[Json]
    topics: list[Json]
    rewritten: bool


class CoachQuestion(Job):
    answer: str | None = Field(description="Plain text that passed compliance. Null until it has completed.")
    intent: Intent | None
    sources: list[Source] | None = Field(description="What the answer rests on. A fixed answer has none.")
    topics: list[CoachTopic] | None = Field(
        description="The nearest articles, when none answered the question."
    )
    rewritten: bool | None = Field(description="Whether compliance rewrote or replaced the coach's draft.")


class AskedCoachQuestion(CoachQuestion):
    text: str = Field(description="The question, as it was typed.")


class CoachConversation(Frozen):
    questions: list[AskedCoachQuestion] = Field(description="Oldest first.")
