"""The words that call for each tool."""

import re
from collections.abc import Iterable

from loandesk.reading.questions.what_ifs import ClauseReading
from loandesk.reading.wordlists import finder

_WORDS = {
    "affordability": r"""afford\w* borrowing_(?:power|capacity|limit) eligible_amount
        (?:what|which)_(?:loan_)?(?:amount|size)_(?:keeps|would|brings|gets|can)
        how_(?:much|big|large)(?:_\w+){0,5}_(?:borrow|lend|loan|get|sanction|take)
        (?:max|maximum|largest|biggest|highest|most)(?:_\w+){0,3}_(?:loan|amount|borrow|lend)""",
    "payment": r"""(?<!down.)(?:re)?payments?(?!_history) emis? instal+ments? (?:total|much)_interest
        interest_(?:cost|paid|in) (?:re)?pay(?:_\w+){0,2}_(?:month|monthly|in_total|in_all|overall)
        (?:would|will)_\w+_(?:re)?pay(?!_off) (?:monthly|total)_(?:cost|outgo)
        cost(?:_\w+){0,2}_month(?:ly)? (?:what's|what_is)_the_monthly_(?:at|on|over)""",
    "ratios": r"""ratios? dti ltv lti foir (?:debt|loan).to.(?:income|value)
        (?:share|percent\w*|much)_of(?:_\w+)?_income""",
    "policy_rules": r"""policy_(?:say|require|need|allow|ask)s? (?:what|which)(?:_are)?(?:_the)?_tiers
        thresholds? cut.?offs? minimum requirements criteria (?:does|do)(?:_\w+){1,3}_require
        (?:what|list|show)(?:_\w+){0,3}_(?:conditions|rules|limits?)(?!.{0,40}\bfail)""",
    "what_if": r"""tiers? qualif\w+ eligible pass(?:es)? meets? it_take (?:needs?|has|have)_to_change
        they_need (?:best|better)_rates? (?:would|will|could|can|to|get)(?:_\w+){0,3}_(?:approv\w+|fail) path
        improve change_(?:the_\w+|anything) fall_short (?:checks?|conditions?)(?:_\w+){0,2}_fail\w*""",
    "read_missing": r"""missing lack\w* incomplete unknown verif\w+ outstanding documents? gaps?
        (?:we|i)_(?:ask|check) double.check still_need""",
    "read_outputs": r"outputs? stipulations? tables? priced pricing",
    "read_panel": r"panel\w* reviewers? fraud\w* opinions? suspicious inconsisten\w+ deal_structure",
    "read_decisions": r"""decisions? decided underwriter who_(?:approved|denied|flagged)
        (?:was|been|is)(?:_\w+){0,2}_(?:approved|denied|declined|rejected)""",
    "read_notes": r"notes? comments? remarks?",
    "read_steps": r"""(?<!next_)steps? agents? happened degraded f[ae]ll.?back trail policy_version
        which_version who_reviewed intake checker""",
    "read_result": r"""why reasons? flag\w* concerns? recommend\w* result outcome summar\w+ risks? risky wrong
        problems? issues? next status explain overview fail(?:ed)? needs?.review should_(?:we|i) conclu\w+
        (?:review|file)_(?:find|say)
        we_approve holding stopping blocking weak\w*""",
    "read_facts": r"""score cibil fico income salary earn\w* amount employ\w+ job purpose property facts
        details debts? term rate down.?payment asking ask_for request\w* (?:type|kind)_of_loan loan_type
        self.reported co.?borrowers? borrowers""",
}
_TOPICS = {tool: finder(words) for tool, words in _WORDS.items()}
_TAKE_FIGURES = {"what_if", "payment", "ratios", "affordability"}
# A word for the first is only in passing when the clause also calls for one of the others.
_YIELDS_TO = {
    "read_facts": _WORDS.keys() - {"read_facts"},
    "read_result": {"read_panel", "read_missing", "read_steps"},
    "what_if": {"policy_rules"},
    "ratios": {"policy_rules"},
}
_WENT_AGAINST = finder("flagged denied declined rejected")
_HYPOTHETICAL = finder(r"if suppos\w+ assume assuming imagine")


def is_hypothetical(words: str) -> bool:
    return bool(_HYPOTHETICAL.search(words))


def tools_for(clause: ClauseReading, tier_names: Iterable[str], is_decided: bool) -> list[str]:
    """In the order in which the clause names them. Empty if it only supposes, or asks something else."""
    places = {tool: found.start() for tool, words in _TOPICS.items() if (found := words.search(clause.rest))}
    for name in tier_names:
        if found := re.search(rf"\b{re.escape(name.lower())}\b", clause.rest):
            places.setdefault("what_if", found.start())
    if clause.what_ifs:
        places = _with_figures(places, clause)
    elif is_hypothetical(clause.rest):
        places.pop("read_facts", None)  # "what if the score were higher" asks for more than the score
    if "read_result" in places and _WENT_AGAINST.search(clause.rest) and is_decided:
        places["read_decisions"] = len(clause.rest)
    kept = [tool for tool in places if not places.keys() & _YIELDS_TO.get(tool, ())]
    return sorted(kept, key=places.__getitem__)


def _with_figures(places: dict[str, int], clause: ClauseReading) -> dict[str, int]:
    supposes = is_hypothetical(clause.rest)
    if "read_result" in places and (supposes or re.search(r"\b(?:would|will)\b", clause.rest)):
        places = {"what_if": places["read_result"]} | places  # "would it be flagged with ..."
    if "affordability" in places and any(each.fact == "requested_amount" for each in clause.what_ifs):
        places = {"ratios": places["affordability"] - 1} | places  # "can they afford 30 lakh"
    if places.keys() & _TAKE_FIGURES:
        return {tool: place for tool, place in places.items() if tool in _TAKE_FIGURES}
    return {} if supposes or places.keys() == {"read_facts"} else places
