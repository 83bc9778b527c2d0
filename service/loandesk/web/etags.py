"""Lets a caller say which version of something it saw."""

from typing import Annotated

from fastapi import Depends, Header


def etag(version: str) -> str:
    return f'"{version}"'


async def _versions_seen(
    if_match: Annotated[
        str | None, Header(max_length=1000, description="An `ETag`. If it is stale, the answer is 412.")
    ] = None,
) -> list[str] | None:
    if if_match is None or if_match.strip() == "*":
        return None
    # A proxy that compresses marks a tag as weak.
    return [tag.strip().removeprefix("W/").strip('"') for tag in if_match.split(",")]


VersionsSeen = Annotated[list[str] | None, Depends(_versions_seen)]
