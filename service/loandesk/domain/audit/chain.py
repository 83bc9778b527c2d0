"""The hash chain of a job's steps.

A step's hash is that of its header. The header holds the previous hash and a salted digest of the content,
so content can be erased without breaking the chain.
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
ENDED = "ended"  # and of the one that holds its result; only what people do follows it
ERASED = "erased"  # and of the last, once the others have been emptied
_SALT_BYTES = 16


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
    salt, text = secrets.token_hex(_SALT_BYTES), canonical(content)
    place = {"format": FORMAT, "job_id": head.job_id, "seq": head.seq + 1, "prev_hash": head.hash}
    header = canonical(metadata | place | {"content_digest": sha256(salt + text)})
    return SealedStep(head.job_id, head.seq + 1, header, salt, text, sha256(header))


def head_after(step: SealedStep) -> Head:
    return Head(step.job_id, step.seq, step.hash)


def is_erased(steps: Sequence[SealedStep]) -> bool:
    """Whether a job's chain or an applicant's history ends in an erasure."""
    try:
        header = json.loads(steps[-1].header)
        return bool(header.get("key", header["agent"]) == ERASED)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def verify_chain(job_id: str, steps: Sequence[SealedStep], head: str, erased: bool = False) -> None:
    """Raises BrokenChain unless the steps lead from the start to `head` unchanged."""
    verify_steps(Head(job_id), steps, emptied=len(steps) - 1 if erased else 0)
    if not steps or steps[-1].hash != head:
        raise BrokenChain(
            f"step {len(steps) + 1} is missing, or the chain was rewritten: it doesn't end at its head"
        )


def verify_steps(head: Head, steps: Sequence[SealedStep], emptied: int = 0) -> None:
    """Raises BrokenChain unless they follow `head` unchanged. The first `emptied` must have no content."""
    job_id, previous = head.job_id, head.hash
    for seq, step in enumerate(steps, head.seq + 1):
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
        if (step.salt + step.content == "") != (seq <= emptied):
            what = "has content, though it was erased" if seq <= emptied else "was emptied by no erasure"
            raise BrokenChain(f"{name} {what}")
        # Moving the border between the two would leave the digest as it is.
        is_whole = (
            len(step.salt) == 2 * _SALT_BYTES and sha256(step.salt + step.content) == header["content_digest"]
        )
        if seq > emptied and not is_whole:
            raise BrokenChain(f"{name} was changed: its content doesn't match its digest")
        previous = step.hash
