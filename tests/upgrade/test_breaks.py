"""The check of the public surface names each kind of break, and lets additions pass."""

import json
from functools import reduce
from operator import getitem

import pytest

from tests.upgrade.breaks import breaks
from tests.upgrade.releases import RELEASED, read

FIRST = RELEASED / "f664d48/surface.json"
GONE = object()
TEXT, NULL = {"type": "string"}, {"type": "null"}
OPTIONAL, REQUIRED = {"required": False, "schema": TEXT}, {"required": True, "schema": TEXT}

# Places in the surface, with | between the keys.
PATHS, SCHEMAS = "openapi|paths", "openapi|components|schemas"
START, COSTS = f"{PATHS}|/reviews|post", f"{PATHS}|/costs|get"
NEW_REVIEW, FIELDS = f"{SCHEMAS}|NewReview", f"{SCHEMAS}|Applicant|properties"
REVIEW, KEY = f"{SCHEMAS}|Review|properties", f"{SCHEMAS}|Key"
SERVE, CREATE = "commands|loandesk serve", "commands|loandesk keys create"
SETTING, REVIEWS = "settings|variables|LOANDESK_", "metrics|loandesk_reviews"
# And as a break names them.
BODY, ANSWER = "POST /reviews body application/json", "POST /reviews 202 application/json"
LISTED_KEY = "GET /keys 200 application/json.items[]"


def plus(*added):
    return lambda values: [*values, *added]


def minus(removed):
    return lambda values: [value for value in values if value != removed]


BREAKS = [
    (f"{PATHS}|/costs", GONE, "GET /costs: removed"),
    (START, GONE, "POST /reviews: removed"),
    (f"{START}|operationId", "begin", "POST /reviews: operationId changed"),
    (f"{PATHS}|/healthz|get|security", [{"key": []}], "GET /healthz: needs other credentials"),
    (f"{START}|parameters|0", GONE, "POST /reviews header idempotency-key: removed"),
    (f"{COSTS}|parameters|0|in", "header", "GET /costs query since: removed"),
    (f"{COSTS}|parameters|0|required", True, "GET /costs query since: newly required"),
    (f"{COSTS}|parameters", plus({"in": "query", "name": "x"} | REQUIRED), "query x: newly required"),
    (f"{COSTS}|parameters|2|schema|enum", minus("agent"), "query group_by: value 'agent' removed"),
    (f"{COSTS}|parameters|2|schema|default", "model", "query group_by: default changed from 'day'"),
    (f"{START}|responses|202", GONE, "POST /reviews 202: removed"),
    (f"{START}|responses|202|content|application/json", GONE, f"{ANSWER}: removed"),
    ("openapi|components|responses|Conflict|content", {}, "409 application/problem+json: removed"),
    (f"{PATHS}|/policies|post|requestBody|content|application/yaml", GONE, "application/yaml: removed"),
    (f"{PATHS}|/intakes|post|requestBody|required", True, "POST /intakes body: newly required"),
    # Requests
    (f"{NEW_REVIEW}|properties|reference", GONE, f"{BODY}.reference: removed"),
    (f"{NEW_REVIEW}|required", plus("panel"), f"{BODY}.panel: newly required"),
    (f"{NEW_REVIEW}|properties|panel|default", False, f"{BODY}.panel: default changed"),
    (f"{FIELDS}|credit_score|anyOf|1", GONE, f"{BODY}.applicant.credit_score: no longer takes string"),
    (f"{FIELDS}|notes|anyOf", minus(NULL), ".notes: no longer takes null"),
    (f"{FIELDS}|requested_amount|type", "integer", ".requested_amount: no longer takes number"),
    (f"{FIELDS}|requested_amount|exclusiveMinimum", 1, ".requested_amount: exclusiveMinimum narrowed"),
    (f"{FIELDS}|requested_amount|maximum", 10**9, ".requested_amount: maximum narrowed"),
    (f"{FIELDS}|age|anyOf|0|minimum", 18, ".age: minimum narrowed"),
    (f"{FIELDS}|age|anyOf|0|exclusiveMaximum", 150, ".age: exclusiveMaximum narrowed"),
    (f"{FIELDS}|age|anyOf|0|multipleOf", 5, ".age: multipleOf changed"),
    (f"{FIELDS}|loan_type|enum", ["home"], ".loan_type: newly limited"),
    (f"{FIELDS}|loan_type|maxLength", 199, ".loan_type: maxLength narrowed"),
    (f"{FIELDS}|loan_type|minLength", 2, ".loan_type: minLength narrowed"),
    (f"{FIELDS}|loan_type|pattern", "^[a-z]+$", ".loan_type: pattern changed"),
    (f"{FIELDS}|currency|anyOf|0|pattern", "^[A-Z]{3}$", ".currency: pattern changed"),
    (f"{FIELDS}|attributes|anyOf|0|additionalProperties", False, ".attributes.*: closed"),
    (f"{FIELDS}|attributes|anyOf|0|additionalProperties", TEXT, ".attributes.*: no longer takes number"),
    (f"{SCHEMAS}|NewDecision|properties|reason_codes|maxItems", 1, ".reason_codes: maxItems narrowed"),
    (
        f"{SCHEMAS}|NewDecision|properties|reason_codes|items|enum",
        minus("other"),
        "[]: value 'other' removed",
    ),
    # Responses
    (f"{REVIEW}|reference", GONE, f"{ANSWER}.reference: removed"),
    (f"{SCHEMAS}|Cost|properties|usd", GONE, f"{ANSWER}.cost.usd: removed"),
    (f"{SCHEMAS}|Result|properties|tier", GONE, f"{ANSWER}.result.tier: removed"),
    (f"{REVIEW}|policy_version|type", "string", f"{ANSWER}.policy_version: may now be string"),
    (f"{REVIEW}|policy_version|type", "number", f"{ANSWER}.policy_version: may now be number"),
    (f"{REVIEW}|applicant_id", {"anyOf": [TEXT, NULL]}, f"{ANSWER}.applicant_id: may now be null"),
    (f"{REVIEW}|applicant_id|type", ["string", "null"], f"{ANSWER}.applicant_id: may now be null"),
    (f"{REVIEW}|applicant_id", {}, f"{ANSWER}.applicant_id: may now be object"),
    (f"{REVIEW}|status|enum", minus("failed"), f"{ANSWER}.status: value 'failed' removed"),
    (f"{KEY}|required", minus("name"), f"{LISTED_KEY}.name: no longer required"),
    (f"{KEY}|properties|created_at|format", "date", f"{LISTED_KEY}.created_at: format changed"),
    # Commands
    ("commands|loandesk db upgrade", GONE, "loandesk db upgrade: removed"),
    (f"{SERVE}|--port", GONE, "loandesk serve --port: removed"),
    (f"{SERVE}|--port|required", True, "loandesk serve --port: newly required"),
    (f"{SERVE}|--port|schema|default", 8080, "loandesk serve --port: default changed from 8000"),
    (f"{SERVE}|--port|schema|minimum", 1024, "loandesk serve --port: minimum narrowed"),
    (f"{SERVE}|--samples|schema|type", "string", "loandesk serve --samples: no longer takes boolean"),
    (f"{SERVE}|argument 1", REQUIRED, "loandesk serve argument 1: newly required"),
    (f"{CREATE}|argument 1", GONE, "loandesk keys create argument 1: removed"),
    (f"{CREATE}|--role|schema|enum", minus("monitor"), "--role: value 'monitor' removed"),
    ("commands|loandesk import|--set|schema|type", "string", "--set: no longer takes array"),
    # Settings
    (f"{SETTING}LEASE_S", GONE, "LOANDESK_LEASE_S: removed"),
    (f"{SETTING}LEASE_S|schema|default", 60, "LOANDESK_LEASE_S: default changed from 30"),
    (f"{SETTING}LEASE_S|schema|type", "integer", "LOANDESK_LEASE_S: no longer takes number"),
    (f"{SETTING}LEASE_S|schema|maximum", 600, "LOANDESK_LEASE_S: maximum narrowed"),
    (f"{SETTING}LOG_LEVEL|schema|enum", minus("debug"), "LOANDESK_LOG_LEVEL: value 'debug' removed"),
    (f"{SETTING}REGION", REQUIRED, "LOANDESK_REGION: newly required"),
    ("settings|$defs|Rates|prefixItems|0", TEXT, "LOANDESK_MODEL_RATES[0]: no longer takes number"),
    # Metrics
    (REVIEWS, GONE, "loandesk_reviews: removed"),
    (f"{REVIEWS}|type", "gauge", "loandesk_reviews: type changed to gauge"),
    (f"{REVIEWS}|labels", ["state"], "loandesk_reviews: label status removed"),
]
ADDITIONS = [
    (f"{PATHS}|/branches", {"get": {"responses": {}}}),
    (f"{COSTS}|parameters", plus({"in": "query", "name": "x"} | OPTIONAL)),
    (f"{COSTS}|parameters", lambda parameters: parameters[::-1]),
    (f"{START}|summary", "Reworded"),
    (f"{START}|responses|200", {"description": "New"}),
    (f"{START}|requestBody|content|application/yaml", {"schema": TEXT}),
    (f"{NEW_REVIEW}|properties|branch", TEXT),
    (f"{NEW_REVIEW}|required", []),
    (f"{NEW_REVIEW}|additionalProperties", True),
    (f"{FIELDS}|loan_type|maxLength", 500),
    (f"{FIELDS}|age|anyOf|0|type", "number"),
    (f"{FIELDS}|age|anyOf", plus(TEXT)),
    (f"{FIELDS}|currency|anyOf|0|pattern", GONE),
    (f"{FIELDS}|requested_amount", {"type": "number", "minimum": 0}),
    (f"{REVIEW}|branch", TEXT),
    (f"{REVIEW}|status|enum", plus("paused")),
    (f"{REVIEW}|reference", TEXT),
    (f"{REVIEW}|reference", {"type": ["null", "string"]}),
    ("commands|loandesk doctor", {"argument 1": REQUIRED}),
    (f"{SERVE}|-p", OPTIONAL),
    (f"{CREATE}|--role|schema|enum", plus("manager")),
    (f"{CREATE}|--role|required", False),
    (f"{SETTING}REGION", OPTIONAL),
    (f"{SETTING}LEASE_S|schema|maximum", GONE),
    ("metrics|loandesk_imports", {"type": "counter", "labels": []}),
    (f"{REVIEWS}|labels", plus("branch")),
]


def changed(place, change):
    """The first release's surface, with one value removed, replaced or put through a function."""
    surface = read(FIRST)
    *above, last = (int(key) if key.isdigit() and len(key) == 1 else key for key in place.split("|"))
    parent = reduce(getitem, above, surface)
    if change is GONE:
        del parent[last]
    else:
        parent[last] = change(parent[last]) if callable(change) else change
    return surface


@pytest.mark.parametrize(("place", "change", "named"), BREAKS, ids=[named for *_, named in BREAKS])
def test_a_removal_or_narrowing_is_named(place, change, named):
    found = breaks(read(FIRST), changed(place, change))

    assert any(named in line for line in found), found


@pytest.mark.parametrize(("place", "change"), ADDITIONS, ids=[place for place, _ in ADDITIONS])
def test_an_addition_or_widening_is_no_break(place, change):
    released, later = read(FIRST), changed(place, change)

    assert later != released
    assert breaks(released, later) == []


def test_a_short_flag_that_was_released_must_stay():
    assert breaks(changed(f"{SERVE}|-p", OPTIONAL), read(FIRST)) == ["loandesk serve -p: removed"]


def test_a_request_that_took_unknown_fields_must_go_on_taking_them():
    assert breaks(changed(f"{NEW_REVIEW}|additionalProperties", GONE), read(FIRST)) == [f"{BODY}.*: closed"]


def test_schemas_may_be_renamed_and_their_properties_reordered():
    later = json.loads(json.dumps(read(FIRST), sort_keys=True).replace("/schemas/", "/schemas/Renamed"))
    components = later["openapi"]["components"]
    components["schemas"] = {f"Renamed{name}": schema for name, schema in components["schemas"].items()}

    assert breaks(read(FIRST), later) == []


def test_a_schema_that_contains_itself_is_still_compared():
    released, later = (
        changed(f"{KEY}|properties|parent", {"$ref": "#/components/schemas/Key"}) for _ in "12"
    )
    del later["openapi"]["components"]["schemas"]["Key"]["properties"]["name"]

    assert f"{LISTED_KEY}.name: removed" in breaks(released, later)
