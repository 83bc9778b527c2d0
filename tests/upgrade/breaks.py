"""What today's surface has removed or narrowed, against a release's. Additions are no break."""

from tests.upgrade.schemas import Schemas, resolved


def breaks(old, new):
    settings = Schemas(old["settings"], new["settings"])
    return [
        *_Api(old["openapi"], new["openapi"]).breaks(),
        *_each(old["commands"], new["commands"], "", _command),
        *_inputs(old["settings"]["variables"], new["settings"]["variables"], "", settings.for_senders),
        *_each(old["metrics"], new["metrics"], "", _metric),
    ]


def _each(old, new, where, compare):
    for name, before in old.items():
        place = f"{where} {name}".strip()
        yield from compare(before, new[name], place) if name in new else [f"{place}: removed"]


def _inputs(old, new, where, compare_schemas):
    """Parameters, flags and settings all have `required` and a `schema`."""
    yield from _each(old, new, where, lambda was, now, at: compare_schemas(was["schema"], now["schema"], at))
    for name, now in new.items():
        if now.get("required") and not old.get(name, {}).get("required"):
            yield f"{where} {name}: newly required".strip()


def _command(old, new, where):
    return _inputs(old, new, where, lambda was, now, at: Schemas(was, now).for_senders(was, now, at))


def _metric(old, new, where):
    if old["type"] != new["type"]:
        yield f"{where}: type changed to {new['type']}"
    yield from (f"{where}: label {label} removed" for label in old["labels"] if label not in new["labels"])


class _Api:
    def __init__(self, old, new):
        self._old, self._new, self._schemas = old, new, Schemas(old, new)

    def breaks(self):
        return _each(_operations(self._old), _operations(self._new), "", self._operation)

    def _operation(self, old, new, where):
        if old["operationId"] != new.get("operationId"):  # generated clients name their methods by it
            yield f"{where}: operationId changed"
        if new.get("security") and any(way not in new["security"] for way in old.get("security") or [{}]):
            yield f"{where}: needs other credentials"
        parameters = _parameters(old, self._old), _parameters(new, self._new)
        yield from _inputs(*parameters, where, self._schemas.for_senders)
        was, now = (
            resolved(old.get("requestBody", {}), self._old),
            resolved(new.get("requestBody", {}), self._new),
        )
        if now.get("required") and not was.get("required"):
            yield f"{where} body: newly required"
        yield from _content(was, now, f"{where} body", self._schemas.for_senders)
        yield from _each(old["responses"], new["responses"], where, self._response)

    def _response(self, old, new, where):
        return _content(resolved(old, self._old), resolved(new, self._new), where, self._schemas.for_readers)


def _operations(document):
    paths = document["paths"].items()
    return {f"{method.upper()} {path}": found for path, item in paths for method, found in item.items()}


def _parameters(operation, document):
    found = [resolved(parameter, document) for parameter in operation.get("parameters", ())]
    return {f"{p['in']} {p['name'].lower() if p['in'] == 'header' else p['name']}": p for p in found}


def _content(old, new, where, compare_schemas):
    def compare(was, now, place):
        return compare_schemas(was.get("schema", {}), now.get("schema", {}), place)

    was, now = (each.get("content", {}) | each.get("x-other-content", {}) for each in (old, new))
    return _each(was, now, where, compare)
