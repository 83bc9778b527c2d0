"""What the second of two editors is told."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from loandesk.console.applicant_form import Texts, facts_in_attributes
from loandesk.console.record_merge import Merge, Path, is_same
from loandesk.console.record_view import RecordView
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.values import Json

WhoChanged = Callable[[Path], str]
_MOST_NAMED = 5
_I_REMOVED = "Meanwhile, {} changed this co-borrower, whom you removed. Remove them again if they should go."
_THEY_REMOVED = "Meanwhile, {} removed this co-borrower, whom you changed. Saving puts them back."


def clashes_by_input(merged: Merge, theirs: RecordView, who: WhoChanged) -> Texts:
    """Empty when the merged record can be saved."""
    found = defaultdict(list)
    for path, their, my in merged.clashes:
        name = str(path[-1])
        is_own = path[0] == "attributes"
        unit = (theirs.declared([name]) if is_own else RECORD_FIELDS)[name].unit
        other, mine = (theirs.in_words(value, unit) for value in (their, my))
        is_listed = is_own and name not in facts_in_attributes(theirs.policy)
        found["attributes" if is_listed else f"facts.{name}" if is_own else ".".join(map(str, path))].append(
            f"Meanwhile, {who(path)} changed {name if is_listed else 'this'} to “{other}”. Yours is “{mine}”."
        )
    for place, is_mine in merged.removals:
        sentence = _I_REMOVED if is_mine else _THEY_REMOVED
        found[f"co_borrowers.{place}.name"].append(sentence.format(who(("co_borrowers",))))
    if len(merged.origins) > MAX_CO_BORROWERS:
        found["co_borrowers"].append("are too many")
    return {name: " ".join(sentences) for name, sentences in found.items()}


def their_changes(mine: Json, merged: RecordView, who: WhoChanged) -> str | None:
    """It names no value, since a notice travels in a cookie."""
    own = _differing(mine.get("attributes", {}), merged.attributes)
    titles: dict[Path, str] = {
        (name,): RECORD_FIELDS[name].title if name in RECORD_FIELDS else "Co-borrowers"
        for name in _differing(mine, merged.record)
        if name != "attributes"
    }
    titles |= {("attributes", name): fact.title for name, fact in merged.declared(own).items()}
    if not titles:
        return None
    people, fields = _listed(dict.fromkeys(map(who, titles))), _listed(titles.values()).lower()
    return f"What {people} changed meanwhile is kept too: {fields}."


def _differing(one: Json, other: Json) -> list[str]:
    return [name for name in one | other if not is_same(one.get(name), other.get(name))]


def _listed(names: Iterable[str]) -> str:
    *others, last = names
    if len(others) >= _MOST_NAMED:
        others, last = others[: _MOST_NAMED - 1], f"{len(others) + 2 - _MOST_NAMED} more"
    return f"{', '.join(others)} and {last}" if others else last
