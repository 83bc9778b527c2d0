"""Reads a JSON body, and names the cause when it can't."""

import json
import re
from typing import Any

from fastapi import Request

from loandesk.web.problems import Malformed, WrongMediaType

MAX_DEPTH = 20
_LONGEST_NUMBER = 400
_JSON_TYPE = re.compile(r"application/(?:[\w.-]+\+)?json\s*(?:;|$)", re.IGNORECASE)


class JsonRequest(Request):
    async def json(self) -> Any:
        if not hasattr(self, "_json"):
            self._json = _parse(await self.body())
        return self._json

    async def check_body(self) -> None:
        if await self.body():
            if not _JSON_TYPE.match(self.headers.get("content-type", "")):
                raise WrongMediaType(
                    "unsupported_media_type", "Send JSON, with Content-Type: application/json."
                )
            await self.json()


def _parse(body: bytes) -> Any:
    too_deep = Malformed("json_too_deep", f"The JSON is nested more than {MAX_DEPTH} deep.")
    try:
        # NaN and huge numbers are let through, so that validation can name their field.
        found = json.loads(body.decode(json.detect_encoding(body)), parse_int=_integer)
    except RecursionError:
        raise too_deep from None
    except UnicodeDecodeError:
        raise Malformed("malformed_json", "The body is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        detail = f"The body is not valid JSON: {error.msg}, line {error.lineno}, column {error.colno}."
        raise Malformed("malformed_json", detail) from None
    level = [found]
    for _ in range(MAX_DEPTH + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return found
        level = [
            child for item in containers for child in (item.values() if isinstance(item, dict) else item)
        ]
    raise too_deep


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) < _LONGEST_NUMBER else float("inf")
