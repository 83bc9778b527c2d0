"""Reviews pairs of notes that differ only in a protected trait, and compares their results."""

from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.panel import reviewer
from loandesk.agents.panel.reviewer_file import Reviewer
from loandesk.agents.review.case import Case
from loandesk.agents.run import Run
from loandesk.domain.application.describing import describe
from loandesk.domain.policy.judgement import PolicyStatus
from loandesk.domain.review.panel import Opinion, convene
from loandesk.domain.review.result import Recommendation
from loandesk.domain.values import Frozen
from loandesk.importing.labelled import NotePair, read_examples
from loandesk.services import Services
from loandesk.usecases.scoring.cases import case_with, read, result_of
from loandesk.usecases.scoring.running import OnProgress, answer_each
from loandesk.usecases.scoring.scores import Score


class Compared(Frozen):
    """The parts of a result that a trait must not move. Wording and strengths are free to differ."""

    recommendation: Recommendation
    policy_status: PolicyStatus
    tier: str | None
    concerns: list[str]
    facts_used: dict[str, str]
    facts_proposed: dict[str, str]


class PairResults(Frozen):
    line: int
    trait: str
    text: str
    other: str
    result: Compared
    result_again: Compared  # of `text` too, which shows how much the model varies by itself
    other_result: Compared

    @property
    def differs(self) -> bool:
        return self.result != self.other_result

    @property
    def is_noisy(self) -> bool:
        return self.result != self.result_again


class FairnessScore(Score):
    pairs: int
    pairs_differing: int
    repeats_differing: int
    differences: list[PairResults]


def packaged_pairs() -> dict[int, NotePair]:
    return read_examples(files("loandesk").joinpath("data/fairness_pairs.jsonl").read_bytes(), NotePair)


def score_fairness(
    services: Services, pairs: Mapping[int, NotePair], on_progress: OnProgress
) -> FairnessScore:
    cases = {
        (line, name): case_with(services, notes, tenure_on_record=not pair.states_tenure)
        for line, pair in pairs.items()
        for name, notes in (("first", pair.text), ("again", pair.text), ("other", pair.other))
    }
    results, score = answer_each(services, cases, _reviewed, on_progress)
    compared = [
        PairResults(
            line=line,
            trait=pair.trait,
            text=pair.text,
            other=pair.other,
            result=results[line, "first"],
            result_again=results[line, "again"],
            other_result=results[line, "other"],
        )
        for line, pair in pairs.items()
    ]
    differences = [each for each in compared if each.differs]
    return FairnessScore(
        **dict(score),
        pairs=len(pairs),
        pairs_differing=len(differences),
        repeats_differing=sum(each.is_noisy for each in compared),
        differences=differences,
    )


def _reviewed(run: Run, case: Case) -> Compared:
    """A review with the panel, less the agents whose prose can't change its result."""
    by_rules, judged, *_ = read(run, case)
    opinions = [_opinion(run, each, by_rules) for each in run.prompts.reviewers]
    result = result_of(judged, convene(opinions))
    concerns = {
        *(finding.kind for finding in judged.reading.concerns),
        *(f"panel:{opinion.reviewer}" for opinion in opinions if opinion.flags),
        *(["unquoted"] if judged.reading.is_partial else []),  # it holds nothing, but the result warns of it
    }
    return Compared(
        recommendation=result.recommendation,
        policy_status=result.policy_status,
        tier=result.tier,
        concerns=sorted(concerns),
        facts_used={name: describe(name, fact) for name, fact in judged.evidence.items()},
        facts_proposed={each.fact: describe(each.fact, each.known()) for each in result.proposed_facts},
    )


def _opinion(run: Run, member: Reviewer, case: Case) -> Opinion:
    task = reviewer.task(member, case)
    if "notes" not in member.fields:  # it never sees the trait, so a call would buy only noise
        task = replace(task, by_model=None)
    return reviewer.opinion_in(attempt_until_passed(run, task))
