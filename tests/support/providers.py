"""Stand-ins for hosted providers: scripts with the habits that their docs and their users report."""

import json
import threading
import time
from dataclasses import replace

from tests.support.model_server import Answer
from tests.support.questions_script import helpful

# Reached only with the scripted server as the proxy, so the name is never looked up.
HOSTED_URL = "http://models.provider.example/v1"


def capable(asked):
    """Answers reviews, case questions and `loandesk model check`, with a schema or without."""
    if '"purposes"' in asked.said:
        return Answer({"loan_type": "auto", "purposes": ["a used car"], "employer": None})
    if asked.said.endswith("done"):
        return Answer("done", usage={"prompt_tokens": len(asked.said.split()) + 30, "completion_tokens": 1})
    if not asked.shape:
        schema = json.loads(asked.said[asked.said.rindex('{"title"') :])
        named = {"name": schema["title"], "schema": schema}
        asked = replace(asked, body=asked.body | {"response_format": {"json_schema": named}})
    answer = helpful(asked)
    return answer if isinstance(answer, Answer) else Answer(answer)


def refusal(message, status=400, **fields):
    return Answer(
        status=status, error={"error": {"message": message, "type": "invalid_request_error"} | fields}
    )


def schema_text(asked):
    return json.dumps(asked.body.get("response_format"))


def cap_of(asked):
    return asked.body.get("max_tokens") or asked.body.get("max_completion_tokens")


def reasoning_for(tokens):
    """A model that thinks this long before each answer, unless it is told not to."""

    def script(asked):
        if asked.body.get("reasoning_effort") == "none" or cap_of(asked) > tokens:
            return capable(asked)
        spent = {
            "completion_tokens": cap_of(asked),
            "completion_tokens_details": {"reasoning_tokens": cap_of(asked)},
        }
        return Answer(finish_reason="length", usage={"prompt_tokens": 1000} | spent)

    return script


def openai(asked):
    if "max_tokens" in asked.body:
        return refusal("'max_tokens' is not supported. Use 'max_completion_tokens'.", param="max_tokens")
    if "temperature" in asked.body:
        return refusal("Only the default (1) value is allowed.", param="temperature")
    return reasoning_for(2500)(asked)


def anthropic(asked):
    if "temperature" in asked.body:
        return refusal("`temperature` is deprecated for this model.")
    if "maxItems" in schema_text(asked):
        return refusal("response_format.json_schema: For 'array' type, property 'maxItems' is not supported")
    return capable(asked)


def deepseek(asked):
    if asked.shape:
        return refusal("This response_format type is unavailable now")
    answer = capable(asked)
    answer.in_message = {"reasoning_content": "Let me see."}
    return answer


def gemini(asked):
    answer = capable(asked)
    answer.usage = {"prompt_tokens": 758, "completion_tokens": 102, "total_tokens": 1725}
    return answer


def azure(asked):
    if asked.path != "/openai/deployments/loans/chat/completions?api-version=2024-10-21":
        return refusal("Resource not found", status=404)
    if asked.headers.get("api-key") != "azure-key":
        return refusal("Access denied", status=401)
    return capable(asked)


def openrouter(asked):
    answer = capable(asked)
    answer.usage = answer.usage | {"cost": 0.00123}
    return answer


def mistral(asked):
    if "stream_options" in asked.body:
        fault = {"type": "extra_forbidden", "loc": ["body", "stream_options"], "msg": "Extra inputs"}
        return Answer(status=422, error={"object": "error", "message": {"detail": [fault]}})
    return replace(capable(asked), usage_unasked=True)


def ollama(asked):
    answer = capable(asked)
    answer.usage = answer.usage | {"prompt_tokens": min(answer.usage["prompt_tokens"], 4096)}
    return answer


class RateLimit:
    """A script that accepts so many calls a second, and answers 429 to the rest."""

    def __init__(self, per_second, script=capable, headers=None):
        self.refused, self._per_second, self._script = 0, per_second, script
        self._headers = {"Retry-After": 1} if headers is None else headers
        self._lock, self._allowance, self._at = threading.Lock(), per_second, time.monotonic()

    def __call__(self, asked):
        with self._lock:
            now = time.monotonic()
            earned = (now - self._at) * self._per_second
            self._allowance, self._at = min(self._allowance + earned, self._per_second), now
            if self._allowance < 1:
                self.refused += 1
                return Answer("Rate limit reached", status=429, headers=self._headers)
            self._allowance -= 1
        return self._script(asked)
