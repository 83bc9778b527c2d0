"""Reads an import's request: a multipart form, or the file itself with its options in the query."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import TemporaryFile
from typing import Annotated

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from pydantic import Field, StringConstraints, ValidationError
from starlette.datastructures import FormData, UploadFile

from loandesk.domain.values import Frozen, Json, ShortText
from loandesk.importing.limits import MAX_MAP_BYTES
from loandesk.usecases.imports import ImportOptions, Upload
from loandesk.web.problems import WrongMediaType, invalid_fields, wrong_part

_FORM = "multipart/form-data"
_FILE_TYPES = (
    "text/csv",
    "text/tab-separated-values",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/json",
    "application/x-ndjson",
    "application/octet-stream",
)
_MAX_SETTINGS = 150
_MAX_PARTS = _MAX_SETTINGS + 10


class ImportFields(Frozen):
    set: list[Annotated[str, StringConstraints(max_length=1000)]] = Field(
        [],
        max_length=_MAX_SETTINGS,
        description="A value for every row, such as `loan_type=personal`. Can be repeated.",
    )
    dry_run: bool = Field(False, description="Report what would happen, and store nothing.")
    review: bool = Field(False, description="Queue a review for each applicant that needs one.")
    name: ShortText = Field(
        "", description="What the console calls this import. By default, the file's name."
    )
    keep_absent: bool = Field(
        False, description="An update keeps the stored value of each field that the file has no column for."
    )
    replaces: ShortText = Field("", description="The id of an earlier import, which is undone afterwards.")

    def options(self, others: "ImportFields", file_name: str = "") -> ImportOptions:
        given: Json = {name: getattr(self, name) or getattr(others, name) for name in ImportOptions._fields}
        return ImportOptions(**given)._replace(name=given["name"] or file_name)


def describe_body() -> Json:
    file = {"type": "string", "format": "binary"}
    parts = {
        "file": file | {"description": "CSV, TSV, XLSX, JSON or JSON Lines."},
        "map": {
            "type": "string",
            "description": "A column map in YAML, as text or as a file.",
            "default": "",
        },
    }
    form = {
        "type": "object",
        "properties": parts | ImportFields.model_json_schema()["properties"],
        "required": ["file"],
        "additionalProperties": False,
    }
    content = {_FORM: {"schema": form}} | {name: {"schema": file} for name in _FILE_TYPES}
    return {"requestBody": {"required": True, "content": content}}


@asynccontextmanager
async def uploaded(request: Request, query: ImportFields) -> AsyncIterator[tuple[Upload, ImportOptions]]:
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type in ("", "application/x-www-form-urlencoded"):
        detail = f"Send {_FORM} with a part named `file`, or the file itself with a type such as text/csv."
        raise WrongMediaType("unsupported_media_type", detail)
    if media_type == _FORM:
        async with request.form(max_files=_MAX_PARTS, max_fields=_MAX_PARTS) as form:
            file, fields = _file_in(form), _fields_in(form)
            options = query.options(fields, file.filename or "")
            yield Upload(file.file, await _map_in(form), (*query.set, *fields.set)), options
    else:
        with TemporaryFile() as content:
            async for block in request.stream():
                await run_in_threadpool(content.write, block)
            yield Upload(content, None, tuple(query.set)), query.options(ImportFields())


def _file_in(form: FormData) -> UploadFile:
    file = _only(form, "file")
    if not isinstance(file, UploadFile):
        raise wrong_part("file", "is required, as a part with a file name")
    return file


async def _map_in(form: FormData) -> str | bytes | None:
    given = _only(form, "map")
    return await given.read(MAX_MAP_BYTES + 1) if isinstance(given, UploadFile) else given


def _fields_in(form: FormData) -> ImportFields:
    """An unknown name is refused: a misspelt `dry_run` would otherwise import the file."""
    given: Json = {name: _only(form, name) for name in form.keys() - {"file", "map", "set"}}
    try:
        return ImportFields.model_validate(given | {"set": [text for text in form.getlist("set") if text]})
    except ValidationError as error:
        raise invalid_fields(error.errors()) from None


def _only(form: FormData, name: str) -> UploadFile | str | None:
    if len(form.getlist(name)) > 1:
        raise wrong_part(name[:80], "is given more than once")
    return form.get(name)
