"""The released audit bundle, and a forger's tools."""

import json

from loandesk.domain.audit.bundle import build_bundle
from loandesk.domain.audit.chain import Head, head_after, seal
from tests.upgrade.releases import RELEASED

# What the caller was given when the review ended. Two decisions followed.
RELEASED_HEAD = "c5e2f940c73aeaf787dd644d2bb7e8d190838ff196a79e23695d7a20506e4a8f"
_TEXT = (RELEASED / "bundle-format-1.json").read_text()


def released_bundle():
    return json.loads(_TEXT)


def sealed_anew(steps):
    """The steps as a chain in which every hash is right."""
    head, chain = Head(steps[0]["job_id"]), []
    for step in steps:
        metadata = {name: value for name, value in step.items() if name not in ("salt", "hash")}
        content = {name: metadata.pop(name) for name in ("output", "tool_calls", "model_calls")}
        chain.append(seal(head, metadata, content))
        head = head_after(chain[-1])
    return chain


def forged(bundle):
    """A bundle that is consistent with its steps, however they were edited."""
    return build_bundle(sealed_anew(bundle["steps"]), bundle["policy"]["text"], bundle["prompts"])
