"""What a change from one JSON Schema to another breaks, for those who send a value or those who read one."""

import math
from functools import reduce

_REMARKS = {"title", "description", "examples", "deprecated", "writeOnly", "default", "$defs"}
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_INNER = {"items": "[]", "additionalProperties": ".*", "propertyNames": " (its names)"}
_UNDERSTOOD = {"type", "enum", "properties", "required", "prefixItems", *_LOWER, *_UPPER, *_INNER, *_REMARKS}
_TYPES = ("string", "number", "boolean", "object", "array", "null")


def resolved(node, document):
    while "$ref" in node:
        target = reduce(dict.__getitem__, node["$ref"].split("/")[1:], document)
        node = target | {key: value for key, value in node.items() if key != "$ref"}
    return node


class Schemas:
    """Each document is what its own `$ref`s point into."""

    def __init__(self, old_document, new_document):
        self._old, self._new = old_document, new_document
        self._under_way = []

    def for_senders(self, old, new, where):
        """All that was accepted must still be, and what is left out must mean the same."""
        faults = self._accepts(old, new, where)
        before, now = resolved(old, self._old), resolved(new, self._new)
        if "default" in before and before["default"] != now.get("default"):
            faults.append(f"{where}: default changed from {before['default']!r} to {now.get('default')!r}")
        return faults

    def for_readers(self, old, new, where):
        """All that was given must still be, with no type that a reader hasn't met."""
        before, faults = _choices(old, self._old), []
        for now in _choices(new, self._new):
            tries = [self._once(self._lost, was, now, where) for was in before if _fits(now, was)]
            faults += min(tries, key=len, default=[f"{where}: may now be {now['type']}"])
        return faults

    def _accepts(self, old, new, where):
        choices, faults = _choices(new, self._new), []
        for was in _choices(old, self._old):
            tries = [self._once(self._narrowed, was, now, where) for now in choices if _fits(was, now)]
            faults += min(tries, key=len, default=[f"{where}: no longer takes {was['type']}"])
        return faults

    def _once(self, compare, was, now, where):
        """A schema may contain itself."""
        if was.keys() == now.keys() == {"type"} or (was, now) in self._under_way:
            return []
        self._under_way.append((was, now))
        faults = list(compare(was, now, where))
        self._under_way.pop()
        return faults

    def _narrowed(self, was, now, where):
        yield from _of_properties(was, now, where, self.for_senders)
        for name in sorted({*now.get("required", ())} - {*was.get("required", ())}):
            yield f"{where}.{name}: newly required"
        yield from _values_removed(was, now, where)
        if "enum" in now and "enum" not in was:
            yield f"{where}: newly limited to {now['enum']}"
        for bounds, sign in ((_LOWER, -1), (_UPPER, 1)):
            for key in bounds:
                if key in now and sign * now[key] < sign * _bound(was, key, sign):
                    yield f"{where}: {key} narrowed to {now[key]}"
        # Whether one pattern or format takes in another can't be told, so any new one counts.
        for key in sorted(now.keys() - _UNDERSTOOD):
            if now[key] != was.get(key):
                yield f"{where}: {key} changed to {now[key]!r}"
        for before, after, place in _inner(was, now, where):
            if after is False and before is not False:
                yield f"{place}: closed"
            elif before is not False:
                yield from self._accepts(before, after, place)

    def _lost(self, was, now, where):
        yield from _of_properties(was, now, where, self.for_readers)
        for name in was.get("required", ()):
            if name in now.get("properties", ()) and name not in now.get("required", ()):
                yield f"{where}.{name}: no longer required"
        yield from _values_removed(was, now, where)
        if "format" in was and was["format"] != now.get("format"):
            yield f"{where}: format changed to {now.get('format')!r}"
        for before, after, place in _inner(was, now, where):
            if before is not False:  # else a field was added, which is allowed
                yield from (
                    self.for_readers(before, after, place) if after is not False else [f"{place}: closed"]
                )


def _choices(schema, document):
    """The alternatives, each of one type, however the union was spelt."""
    schema = {} if schema is True else dict(resolved(schema, document))
    if options := schema.pop("anyOf", None) or schema.pop("oneOf", None):
        return [schema | choice for option in options for choice in _choices(option, document)]
    if "const" in schema:
        schema["enum"] = [schema.pop("const")]
    types = schema.get("type", _TYPES)
    return [schema | {"type": name} for name in ([types] if isinstance(types, str) else types)]


def _fits(part, whole):
    return part["type"] == whole["type"] or (part["type"], whole["type"]) == ("integer", "number")


def _bound(schema, key, sign):
    """An exclusive bound is at least as tight as an inclusive one at the same number."""
    return schema.get(key, schema.get(f"exclusive{key.capitalize()}", sign * math.inf))


def _of_properties(was, now, where, compare):
    for name, schema in was.get("properties", {}).items():
        if name in now.get("properties", ()):
            yield from compare(schema, now["properties"][name], f"{where}.{name}")
        else:
            yield f"{where}.{name}: removed"


def _values_removed(was, now, where):
    for value in was.get("enum", ()):
        if value not in now.get("enum", [value]):
            yield f"{where}: value {value!r} removed"


def _inner(was, now, where):
    for key, suffix in _INNER.items():
        if key in was or key in now:
            yield was.get(key, True), now.get(key, True), where + suffix
    before, after = dict(enumerate(was.get("prefixItems", ()))), dict(enumerate(now.get("prefixItems", ())))
    for place in sorted(before | after)[: min(was.get("maxItems", 99), now.get("maxItems", 99))]:
        yield before.get(place, True), after.get(place, True), f"{where}[{place}]"
