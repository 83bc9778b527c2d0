"""The hash chain of a job's steps.

A step's hash is that of its header. The header holds the previous hash and a salted digest of the content,
so content could be erased without breaking the chain.
"""

import json
import secrets
from collections.abc import Sequence
from typing import NamedTuple

from loandesk.domain.ids import sha256
from loandesk.domain.values import Json

FORMAT = 1
GENESIS = "0" * 64
ACCEPTED = "accepted"  # the key of a job's first step
ENDED = "ended"  # and of the one that holds its result; only decisions follow it


class SealedStep(NamedTuple):
    """A step as it is stored. Header and content are canonical JSON, hashed exactly as they stand."""

    job_id: str
    seq: int
    header: str
    salt: str
    content: str
    hash: str

    @property
    def key(self) -> str:
        """Unique in its job, and the same when the job is resumed."""
        return str(json.loads(self.header)["key"])


class Head(NamedTuple):
    job_id: str
    seq: int = 0
    hash: str = GENESIS


class BrokenChain(Exception):
    """The message names the step."""


def canonical(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), allow_nan=False)


def seal(head: Head, metadata: Json, content: Json) -> SealedStep:
    salt, text = secrets.token_hex(16), canonical(content)
    place = {"format": FORMAT, "job_id": head.job_id, "seq": head.seq + 1, "prev_hash": head.hash}
    header = canonical(metadata | place | {"content_digest": sha256(salt + text)})
    return SealedStep(head.job_id, head.seq + 1, header, salt, text, sha256(header))


def head_after(step: SealedStep) -> Head:
    return Head(step.job_id, step.seq, step.hash)


def verify_chain(job_id: str, steps: Sequence[SealedStep], head: str) -> None:
    """Raises BrokenChain unless the steps lead from the start to `head` unchanged."""
    previous = GENESIS
    for seq, step in enumerate(steps, 1):
        if step.seq != seq:
            raise BrokenChain(f"step {seq} is missing or out of order: step {step.seq} is in its place")
        if sha256(step.header) != step.hash:
            raise BrokenChain(f"step {seq} was changed: its metadata doesn't match its hash")
        header = json.loads(step.header)
        name = f"step {seq} ({header['agent']})"
        if header["format"] != FORMAT:
            raise BrokenChain(f"{name} has a format that this release doesn't know")
        if (header["job_id"], header["seq"], header["prev_hash"]) != (job_id, seq, previous):
            raise BrokenChain(f"{name} doesn't follow the step before it")
        if sha256(step.salt + step.content) != header["content_digest"]:
            raise BrokenChain(f"{name} was changed: its content doesn't match its digest")
        previous = step.hash
    if previous != head or not steps:
        raise BrokenChain(
            f"step {len(steps) + 1} is missing, or the chain was rewritten: it doesn't end at its head"
        )
