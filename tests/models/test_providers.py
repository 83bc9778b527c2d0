"""Each provider's habits, against its stand-in."""

import json

import pytest

from tests.support import providers
from tests.support.desk import sample
from tests.support.model_server import Answer
from tests.support.providers import cap_of, capable, reasoning_for, refusal, schema_text
from tests.support.questions_script import ask
from tests.support.review_script import INTAKE, POLICY

PAYMENT = "What is the payment at 9% over 20 years?"


def dropped(desk):
    return [line["dropped"] for line in desk.logged("model_request_adapted")]


def requests_of_a_later_review(desk, model):
    model.requests.clear()
    assert desk.review(panel=True)["mode"] == "model"
    return model.requests


@pytest.mark.parametrize(
    ("provider", "expected"),
    [
        (providers.openai, {"max_tokens", "temperature"}),
        (providers.anthropic, {"temperature", "maxItems"}),
        (providers.deepseek, {"json_schema"}),
        (providers.gemini, set()),
        (providers.openrouter, set()),
        (providers.mistral, {"stream_options"}),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_review_and_a_question_work_and_only_what_is_refused_goes(new_desk, model, provider, expected):
    model.script = provider
    desk = new_desk(model=model)

    review = desk.review(panel=True)
    question = ask(desk, review, PAYMENT)

    assert (review["mode"], question["mode"], review["cost"]["unpriced_calls"]) == ("model", "model", 0)
    assert sorted(dropped(desk)) == sorted(expected)
    assert len(requests_of_a_later_review(desk, model)) == 5
    desk.cli("audit", "verify")


def test_a_refused_keyword_goes_and_every_agent_keeps_its_schema(new_desk, model):
    model.script = providers.anthropic
    desk = new_desk(model=model)
    desk.review(panel=True)

    later = requests_of_a_later_review(desk, model)

    assert all(asked.shape and "maxItems" not in schema_text(asked) for asked in later)
    assert any("minItems" in schema_text(asked) for asked in later)


@pytest.mark.parametrize(
    ("is_refused", "expected"),
    [
        (lambda asked: "temperature" in asked.body, "temperature"),
        (lambda asked: "maxItems" in schema_text(asked), "maxItems"),
        (lambda asked: "response_format" in asked.body, "response_format"),
        (lambda asked: asked.body.get("stream"), "stream"),
        (lambda asked: "max_tokens" in asked.body, "max_tokens"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_that_names_nothing_is_found_by_elimination(new_desk, model, is_refused, expected):
    model.script = lambda asked: refusal("Ungültige Anfrage") if is_refused(asked) else capable(asked)
    desk = new_desk(model=model)

    assert desk.review(panel=True)["mode"] == "model"
    assert set(dropped(desk)) == {expected}
    assert len(requests_of_a_later_review(desk, model)) == 5


def test_one_refused_schema_costs_no_other_agent_its_own(new_desk, model):
    model.script = lambda asked: refusal("Bad response_format") if asked.shape == POLICY else capable(asked)
    desk = new_desk(model=model)
    desk.review()

    assert [bool(asked.shape) for asked in requests_of_a_later_review(desk, model)].count(False) == 1


@pytest.mark.parametrize("complaint", ["No.", "Too long: lower max_tokens.", "It says 'income stream'."])
def test_a_refusal_of_one_prompt_changes_no_later_request(new_desk, model, complaint):
    model.script = lambda asked: refusal(complaint) if "tuba" in asked.said else capable(asked)
    desk = new_desk(model=model)
    desk.review()
    usual = [asked.body for asked in model.requests]

    refused = desk.review(sample(notes="Plays the tuba."))
    model.requests.clear()
    desk.review()

    assert (refused["mode"], dropped(desk)) == ("degraded", [])
    assert refused["cost"]["model_calls"] <= 4
    assert [asked.body for asked in model.requests] == usual


def test_a_server_that_refuses_everything_is_not_searched_again_for_each_call(new_desk, model):
    model.script = lambda asked: refusal("No.")
    desk = new_desk(model=model)
    desk.review()

    assert (desk.review()["cost"]["model_calls"], dropped(desk)) == (3, [])


def test_reasoning_that_fills_the_cap_gets_a_higher_one(new_desk, model):
    model.script = reasoning_for(2500)
    desk = new_desk(model=model)

    assert desk.review()["mode"] == "model"
    assert [cap_of(asked) for asked in model.requests] == [1000, 4000, 4000, 4000]
    assert [line["max_tokens"] for line in desk.logged("model_token_cap_raised")] == [4000]


@pytest.mark.parametrize(
    ("settings", "caps"),
    [
        ({}, [1000, 4000, 16_000, 16_000, 16_000]),
        ({"model_max_tokens": 1000}, [1000] * 3),
        ({"model_options": '{"max_completion_tokens": 700}'}, [700] * 3),
    ],
)
def test_a_cap_that_may_go_no_higher_is_not_tried_twice(new_desk, model, settings, caps):
    model.script = reasoning_for(10**6)
    desk = new_desk(model=model, **settings)

    review = desk.review()

    assert [cap_of(asked) for asked in model.requests] == caps
    assert desk.steps(review, "case_intake")[0]["output"]["fallback"] == "reasoning_filled_cap"
    assert {line["cause"] for line in desk.logged("model_call_failed")} == {"reasoning_filled_cap"}


def test_a_raised_cap_that_the_server_refuses_comes_down_again(new_desk, model):
    def script(asked):
        if cap_of(asked) > 2000:
            return refusal("max_tokens must be at most 2000")
        return reasoning_for(10**6)(asked) if asked.shape == INTAKE else capable(asked)

    model.script = script

    new_desk(model=model).review()

    assert [cap_of(asked) for asked in model.requests] == [1000, 4000, 1000, 1000, 1000]


def test_one_prompt_that_is_too_long_for_a_raised_cap_does_not_lower_it(new_desk, model):
    too_long = refusal("The prompt and max_tokens exceed the context.")
    model.script = lambda asked: too_long if "tuba" in asked.said else reasoning_for(2500)(asked)
    desk = new_desk(model=model)

    modes = [desk.review(sample(notes=notes))["mode"] for notes in ("", "Plays the tuba.", "")]

    assert modes == ["model", "degraded", "model"]


def test_options_are_merged_and_a_null_leaves_a_parameter_out(new_desk, model):
    model.script = reasoning_for(10**6)
    options = {"reasoning_effort": "none", "temperature": None, "stream": False}

    review = new_desk(model=model, model_options=json.dumps(options)).review()

    assert (review["mode"], review["cost"]["unpriced_calls"]) == ("model", 0)
    assert {frozenset(asked.body) for asked in model.requests} == {
        frozenset({"model", "messages", "max_tokens", "response_format", "stream", "reasoning_effort"})
    }


def test_an_option_that_is_refused_is_named_and_never_dropped(new_desk, model):
    model.script = providers.anthropic
    desk = new_desk(model=model, model_options='{"temperature": 0.2}')

    assert desk.review()["mode"] == "degraded"
    assert [asked.body["temperature"] for asked in model.requests] == [0.2] * 3
    assert {line["cause"] for line in desk.logged("model_call_failed")} == {"option_refused"}


@pytest.mark.parametrize(
    "options",
    ["{", "[1]", '{"seed": NaN}', '{"messages": []}', '{"tools": []}', '{"max_tokens": "9"}', "[" * 9000],
)
def test_bad_options_stop_the_command_with_their_name(new_desk, model, options):
    ran = new_desk(model=model, start=False).cli("model", "check", model_options=options, check=False)

    assert (ran.returncode, model.requests) == (2, [])
    assert "LOANDESK_MODEL_OPTIONS" in ran.stderr


@pytest.mark.parametrize("ending", ["", "/", "/chat/completions"])
def test_an_azure_address_keeps_its_version(new_desk, model, ending):
    model.script = providers.azure
    url = model.url.replace("/v1", f"/openai/deployments/loans{ending}?api-version=2024-10-21")

    assert new_desk(model=model, model_url=url, model_key="azure-key\n").review()["mode"] == "model"


def test_a_filtered_prompt_is_named_and_is_no_outage(new_desk, model):
    filtered = refusal("The prompt was filtered.", code="content_filter", param="prompt")
    model.script = lambda asked: filtered
    desk = new_desk(model=model)

    review = desk.review(panel=True, priority="batch")

    model.script = capable
    assert {step["output"].get("fallback") for step in desk.steps(review)} == {None, "content_filter"}
    assert {call["outcome"] for step in desk.steps(review) for call in step["model_calls"]} == {"refused"}
    assert (review["cost"]["model_calls"], desk.review()["mode"]) == (5, "model")


def test_a_reply_cut_at_the_model_s_own_length_is_not_taken_as_whole(new_desk, model):
    cut = Answer(
        {"justification": "Each condition was compared with the facts"}, finish_reason="model_length"
    )
    model.script = lambda asked: cut if asked.shape == POLICY else capable(asked)
    desk = new_desk(model=model)

    first, *_ = desk.steps(desk.review(), "risk_policy_checker")

    assert first["model_calls"][0]["outcome"] == "truncated"


def test_a_retry_waits_as_many_milliseconds_as_the_server_asks(new_desk, model):
    answers = iter([Answer("Slow down", status=429, headers={"retry-after-ms": 1500})])
    model.script = lambda asked: next(answers, None) or capable(asked)

    assert new_desk(model=model).review()["mode"] == "model"
    assert model.requests[1].at - model.requests[0].at >= 1.5


def test_a_refusal_is_logged_by_its_cause_and_never_in_the_server_s_words(new_desk, model):
    model.script = lambda asked: refusal(f"You may not send: {asked.said}", status=403)
    desk = new_desk(model=model, log_level="debug")

    desk.review(sample(notes="Plays the tuba."))

    assert {line["cause"] for line in desk.logged("model_call_failed")} == {"not_permitted"}
    assert "tuba" in model.requests[0].said
    assert "tuba" not in desk.logs() + str(desk.sql("SELECT reply FROM model_calls"))
