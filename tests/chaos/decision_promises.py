"""What must hold of the decisions after a chaos run."""

from collections import Counter

from tests.chaos.calling import listed

_STAGES = {"approved": "closed", "denied": "notice_due", "reviewing": "to_decide"}


def check_decisions(run, reviews, metrics):
    accepted = run.underwriter.decisions
    _each_is_listed_once_and_there_is_no_other(run, accepted)
    statuses = {}
    for review in reviews:
        decision = accepted.get(review["id"])
        assert review["decision"] == decision, review
        statuses[review["applicant_id"]] = decision["outcome"] if decision else "reviewing"
    assert {each["applicant_id"]: each["status"] for each in listed(run, "/applicants")} == statuses
    _the_metrics_agree(Counter(statuses.values()), metrics)


def _each_is_listed_once_and_there_is_no_other(run, accepted):
    found = listed(run, "/decisions")
    assert Counter(each["review_id"] for each in found) == Counter(accepted.keys())
    for each in found:
        assert each.items() >= (accepted[each["review_id"]] | {"in_force": True}).items(), each


def _the_metrics_agree(statuses, metrics):
    stages = Counter({_STAGES[status]: count for status, count in statuses.items()})
    assert metrics["loandesk_applicants"] == statuses, metrics["loandesk_applicants"]
    assert metrics["loandesk_cases"] == stages, metrics["loandesk_cases"]
    assert metrics["loandesk_awaiting_decision"].total() == statuses["reviewing"]
