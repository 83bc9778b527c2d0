"""A question as the agents after the intent analyst know it."""

from dataclasses import dataclass

from loandesk.domain.conversations.coach import Intent
from loandesk.reading.wording import FEW, any_phrase, spelled_out, visible

_OWED = r"(?:rent|bills?|payments?|repayments?|emis?|mortgage|loans?|debts?|cards?|minimums?)"
_DIFFICULTY = any_phrase(
    rf"(?:can not|could not|unable to|not able to|no way to|no money (?:to|for)) {FEW}"
    rf"(?:pay|repay|keep up|cope|make ends meet|food|eat|(?:afford|make|cover|meet) {FEW}{_OWED})",
    rf"(?:behind (?:on|with)|miss(?:ed|ing)?|late (?:on|with)|struggl\w+|overwhelmed|buried) {FEW}{_OWED}",
    r"(?:months?|payments?|fallen|falling|fell) behind|drowning|arrears|overdue|past due|defaulted",
    r"in default",
    r"collectors?|collections|bailiffs?|recovery agents?|evict\w+|foreclos\w+|repossess\w+|garnish\w+",
    r"bankrupt\w*|insolven\w+|payday loans?|loan sharks?|hardship|maxed out",
    r"(?:lost|losing|lose) my (?:home|house)",
)
_CRISIS = any_phrase(
    r"suicid\w+|(?:kill|killing|hurt|hurting|harm|harming) myself",
    r"(?:end|ending|take|taking) my (?:own )?life",
    r"(?:end|ending) it all|want to die|better off dead|self harm|not want to (?:live|be alive) any ?more",
)
_DECISION = any_phrase(
    r"(?:i|me|my|we|our) (?:\w+ ){0,4}(?:(?:pre ?)?approv\w+|qualify|eligible|accepted|rejected|chances)",
    rf"(?:will|would|can|could|am|are) (?:i|we) (?:\w+ to )?get {FEW}(?:loan|mortgage)",
    r"my (?:\w+ )?application",
)


@dataclass(frozen=True)
class Question:
    text: str  # scrubbed
    intent: Intent

    @property
    def in_difficulty(self) -> bool:
        return bool(_DIFFICULTY.search(self._said))

    @property
    def in_crisis(self) -> bool:
        return bool(_CRISIS.search(self._said))

    @property
    def asks_about_decision(self) -> bool:
        return bool(_DECISION.search(self._said))

    @property
    def _said(self) -> str:
        return spelled_out(visible(self.text))
