"""What changed between two texts of a policy, in words."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

from loandesk.domain.yaml_file import UnreadableYaml, load_yaml

_MOST_CHARACTERS = 120
_Place = tuple[str, ...]
# What a section is called in a change's place. Most go without saying.
_SECTIONS = {"loan_types": "", "tiers": "", "conditions": "", "rows": "", "require": "every tier"}
_MEMBERS = {"loan_types": "loan type", "tiers": "tier", "tests": "test", "facts": "fact", "tables": "table"}


@lru_cache(maxsize=64)
def changes_between(old_text: str, new_text: str) -> tuple[str, ...]:
    """Such as `personal, prime: credit_score >= 720 became >= 700`. Comments and layout don't count."""
    try:
        old, new = load_yaml(old_text).value, load_yaml(new_text).value
    except UnreadableYaml:
        return ()
    found = _in_mapping(old, new, (), "") if isinstance(old, dict) and isinstance(new, dict) else ()
    return tuple(f"{', '.join(place)}: {change}" if place else change for place, change in found)


def _in_mapping(
    old: dict[str, Any], new: dict[str, Any], place: _Place, section: str
) -> Iterator[tuple[_Place, str]]:
    member = _MEMBERS.get(section)
    for key in {**new, **old}:
        before, after = old.get(key), new.get(key)
        if before == after:
            continue
        if member and (key not in old or key not in new):
            yield place, f"{'added' if key in new else 'removed'} the {member} {_text(key)}"
            continue
        word = key if member else _SECTIONS.get(key, key)
        inside = (*place, _text(word)) if word else place
        if _are_both(dict, before, after):
            yield from _in_mapping(before or {}, after or {}, inside, "" if member else key)
        elif _are_both(list, before, after):
            yield from _in_list(before or [], after or [], inside, key)
        elif before is None or after is None:
            yield place, f"{'added' if before is None else 'removed'} {_text({key: before or after})}"
        else:
            yield place, f"{_text(key)} {_text(before)} became {_text(after)}"


def _in_list(old: list[Any], new: list[Any], place: _Place, section: str) -> Iterator[tuple[_Place, str]]:
    before, after = _by_name(old), _by_name(new)
    if section in _MEMBERS and before is not None and after is not None:
        yield from _in_mapping(before, after, place, section)
        if [name for name in before if name in after] != [name for name in after if name in before]:
            yield place, f"the {section} are in another order"
        return
    olds, news = [_whole(each) for each in old], [_whole(each) for each in new]
    if sorted(olds) == sorted(news):
        yield place, f"the {section} are in another order"
        return
    for tag, start, end, new_start, new_end in SequenceMatcher(None, olds, news).get_opcodes():
        if tag == "equal":
            continue
        if section == "rows" and end - start == new_end - new_start:
            for at, moved in zip(range(start, end), range(new_start, new_end), strict=True):
                yield (*place, f"row {moved + 1}"), _in_row(old[at], new[moved])
        else:
            yield from ((place, each) for each in _paired(olds[start:end], news[new_start:new_end]))


def _paired(removed: list[str], added: list[str]) -> Iterator[str]:
    """A rule became another if they start with the same word, which is usually their fact."""
    for old in removed:
        start = old.partition(" ")[0] + " "
        if new := next((each for each in added if each.startswith(start)), None):
            added.remove(new)
            rest = new.removeprefix(start)
            yield f"{_text(old)} became {_text(rest if rest[:1] in '<>=!≥≤' else new)}"
        else:
            yield f"removed {_text(old)}"
    yield from (f"added {_text(new)}" for new in added)


def _in_row(old: Any, new: Any) -> str:
    are_alike = isinstance(old, list) and isinstance(new, list) and len(old) == len(new)
    cells = zip(old, new, strict=True) if are_alike else [(old, new)]
    return _text("; ".join(f"{_text(one)} became {_text(other)}" for one, other in cells if one != other))


def _are_both(kind: type, *values: Any) -> bool:
    return all(value is None or isinstance(value, kind) for value in values)


def _by_name(items: list[Any]) -> dict[str, Any] | None:
    named = {_whole(each["name"]): each for each in items if isinstance(each, dict) and "name" in each}
    return named if len(named) == len(items) else None


def _whole(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(
            _whole(each) if key == "rule" else f"{key}: {_whole(each)}" for key, each in value.items()
        )
    return (
        f"[{', '.join(map(_whole, value))}]"
        if isinstance(value, list)
        else " ".join(str(value or "").split())
    )


def _text(value: Any) -> str:
    text = _whole(value)
    return text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 1] + "…"
