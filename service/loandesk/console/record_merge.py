"""Joins two people's edits of one record, field by field."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from loandesk.domain.values import Json

Path = tuple[str | int, ...]  # ("age",), ("attributes", "mileage") or ("co_borrowers", 0, "age")
_NESTED = ("attributes", "co_borrowers")


class Edit(NamedTuple):
    record: Json
    origins: Sequence[int | None]  # for each co-borrower, their place in the record that was edited


class Clash(NamedTuple):
    path: Path  # in the merged record
    theirs: object
    mine: object


class Removal(NamedTuple):
    """One person removed a co-borrower whom the other changed. The merged record still has them."""

    place: int
    is_mine: bool


@dataclass
class Merge:
    """My edit, as an edit of their record. Where the two clash, it holds my value."""

    record: Json = field(default_factory=dict)
    origins: list[int | None] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    removals: list[Removal] = field(default_factory=list)


def merge(opened: Json, mine: Edit, theirs: Json) -> Merge:
    """`opened` is the record that both began from."""
    merged = Merge()
    records = (opened, mine.record, theirs)
    flat = ({name: value for name, value in each.items() if name not in _NESTED} for each in records)
    merged.record = _fields(merged, (), *flat)
    attributes = _fields(merged, ("attributes",), *(each.get("attributes", {}) for each in records))
    borrowers = _co_borrowers(merged, mine.origins, *(each.get("co_borrowers", []) for each in records))
    nested = {"attributes": attributes, "co_borrowers": borrowers}
    merged.record |= {name: value for name, value in nested.items() if value}
    return merged


def is_same(one: object, other: object) -> bool:
    return one == other and isinstance(one, bool) == isinstance(other, bool)  # to Python, true is 1


def _fields(merged: Merge, under: Path, was: Json, mine: Json, theirs: Json) -> Json:
    kept = {}
    for name in was | mine | theirs:
        old, my, their = was.get(name), mine.get(name), theirs.get(name)
        if not (is_same(my, old) or is_same(their, old) or is_same(my, their)):
            merged.clashes.append(Clash((*under, name), their, my))
        if (value := their if is_same(my, old) else my) is not None:
            kept[name] = value
    return kept


def _co_borrowers(
    merged: Merge, origins: Sequence[int | None], was: list[Json], mine: list[Json], theirs: list[Json]
) -> list[Json]:
    """Theirs in their order, and then those that only I have."""
    edited = {origin: row for origin, row in zip(origins, mine, strict=True) if origin is not None}
    added = [row for origin, row in zip(origins, mine, strict=True) if origin is None]
    began_as = _same_people(was, theirs)
    their_new = {place: row for place, row in enumerate(theirs) if place not in began_as}
    added_by_both = _same_people(added, [their_new.get(place) for place in range(len(theirs))])
    rows: list[Json] = []

    def keep(row: Json, origin: int | None, removal_is_mine: bool | None = None) -> None:
        if removal_is_mine is not None:
            merged.removals.append(Removal(len(rows), removal_is_mine))
        rows.append(row)
        merged.origins.append(origin)

    for place, their in enumerate(theirs):
        under, origin = ("co_borrowers", len(rows)), began_as.get(place)
        if origin is None:
            my = added[added_by_both[place]] if place in added_by_both else {}
            keep(_fields(merged, under, {}, my, their), place)
        elif origin in edited:
            keep(_fields(merged, under, was[origin], edited[origin], their), place)
        elif their != was[origin]:
            keep(their, place, removal_is_mine=True)
    for origin, my in edited.items():
        if origin not in began_as.values() and my != was[origin]:
            keep(my, None, removal_is_mine=False)
    for place, my in enumerate(added):
        if place not in added_by_both.values():
            keep(my, None)
    return rows


def _same_people(earlier: Sequence[Json], later: Sequence[Json | None]) -> dict[int, int]:
    """From a place in `later` to one in `earlier`. They have no id, so the most alike pair first."""
    likeness = {
        (new, old): score
        for new, one in enumerate(later)
        for old, other in enumerate(earlier)
        if one is not None and (score := _likeness(one, other))
    }
    found: dict[int, int] = {}
    for new, old in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if new not in found and old not in found.values():
            found[new] = old
    return found


def _likeness(one: Json, other: Json) -> float:
    """Zero for two people: their names differ, and so does at least half of all that is known of them."""
    names = one.keys() | other.keys()
    share = sum(one.get(name) == other.get(name) for name in names) / len(names) if names else 1
    if "name" in one and one["name"] == other.get("name"):
        return 1 + share
    return share if share > 0.5 else 0
