"""Arranges a review for its page. It judges nothing: every outcome is the review's own."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.agents.review.members import MEMBERS
from loandesk.domain.audit.steps import Step
from loandesk.domain.review.result import Result
from loandesk.domain.review.review import Review
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.work import review_documents

_WITHOUT_A_CARD = ("supervisor", "human", review_documents.AGENT)


class AgentCard(NamedTuple):
    """One agent's place on the page."""

    agent: str
    state: Literal["waiting", "working", "done", "stopped"]
    attempts: list[Step]


class TimelineRow(NamedTuple):
    step: Step
    usd: Decimal
    unpriced_calls: int


def offered_reasons(result: Result, codes: Iterable[str]) -> dict[str, list[str]]:
    """The codes that the failed checks and the panel's signals bear out, each with its grounds."""
    grounds = {code: [found.text for found in result.reasons if found.code == code] for code in codes}
    return {code: texts for code, texts in grounds.items() if texts}


def agent_cards(review: Review, steps: Sequence[Step], reviewers: Sequence[str]) -> list[AgentCard]:
    """The team in its order, then the panel. `reviewers` are those in force, who are expected to answer."""
    answered = [step.agent for step in steps if step.agent not in _WITHOUT_A_CARD]
    expected = reviewers if REVIEW.input_in(steps[0])["with_panel"] and not review.ended else ()
    panel = [opinion.reviewer for opinion in review.panel.opinions] if review.panel else expected
    # A review that completed before an agent joined the team has no place for it.
    team = [agent for agent in MEMBERS if review.status != "completed" or agent in answered]
    cards: list[AgentCard] = []
    for agent in dict.fromkeys([*team, *panel, *answered]):
        attempts = [step for step in steps if step.agent == agent]
        has_its_turn = agent not in MEMBERS or all(earlier.state == "done" for earlier in cards)
        if attempts and "fault" not in attempts[-1].output:
            cards.append(AgentCard(agent, "done", attempts))
        elif review.ended:
            cards.append(AgentCard(agent, "stopped", attempts))
        else:
            cards.append(
                AgentCard(
                    agent, "working" if has_its_turn and review.status == "running" else "waiting", attempts
                )
            )
    return cards


def timeline_of(steps: Sequence[Step]) -> list[TimelineRow]:
    return [
        TimelineRow(
            step,
            sum((Decimal(call.usd or 0) for call in step.model_calls), Decimal()),
            sum(call.usd is None for call in step.model_calls),
        )
        for step in steps
    ]
