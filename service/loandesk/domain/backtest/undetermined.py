"""Counts why a policy leaves applications undetermined."""

from collections import Counter

from loandesk.domain.backtest.figures import Undetermined
from loandesk.domain.backtest.needs import rests_on_currency
from loandesk.domain.policy.batch import Judged
from loandesk.domain.policy.judgement import open_conditions

_MAX_LISTED = 5


class UndeterminedTally:
    def __init__(self) -> None:
        self._conditions: Counter[str] = Counter()
        self._in_other_currency = 0

    def add(self, judged: Judged) -> None:
        for places, batch in judged.batches:
            is_foreign = not batch.plan.compiler.same_currency
            for judgement, count in Counter(judged.judgements[place] for place in places).items():
                if judgement.status != "insufficient_data":
                    continue
                unknown = open_conditions(judgement.tiers)
                others = [c.text for c in unknown if not (is_foreign and rests_on_currency(batch.loan, c))]
                self._in_other_currency += count * (len(others) < len(unknown))
                self._conditions.update(dict.fromkeys(others, count))

    def report(self) -> Undetermined:
        conditions = dict(self._conditions.most_common(_MAX_LISTED))
        return Undetermined(conditions=conditions, in_other_currency=self._in_other_currency)
