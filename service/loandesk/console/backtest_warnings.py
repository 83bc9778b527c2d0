"""The reader's warnings as a report gives them: with no buttons, and no word of editing a map."""

import re

from loandesk.console.map_offers import offers_in

# What stands in quotation marks is the file's own, so it neither ends a sentence nor counts as advice.
_QUOTED = r'"(?:\\.|[^"\\])*"|“[^”]*”'
_SENTENCE = re.compile(rf"(?:{_QUOTED}|`[^`]*`|.)+?(?:[.?](?= |$)|$)")


def for_a_report(warning: str) -> str:
    text = "".join(
        f"`{part.text}`" if part.is_code else f"[{part.text}] on the form" if part.entry else part.text
        for part in offers_in(warning)
    )
    first, *advice = (each.strip() for each in _SENTENCE.findall(text))
    kept = (each for each in advice if not re.search("`|the map", re.sub(_QUOTED, "", each)))
    return " ".join([first, *(re.sub(r" above\.$", " on the form.", each) for each in kept)])
