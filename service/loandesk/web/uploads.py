"""What the API and the console share to take in a file of applicants and hand out the results."""

import errno
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from loandesk.domain.errors import Unavailable
from loandesk.importing.limits import MAX_MAP_BYTES, MB
from loandesk.outages import Cause, OutageLog
from loandesk.services import Services
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.import_report import ImportReport
from loandesk.usecases.imports import ImportOptions, Upload, import_upload

Result = TypeVar("Result")

MAX_UPLOAD_BYTES = 50 * MB
MAX_FORM_BYTES = MAX_UPLOAD_BYTES + 8 * MAX_MAP_BYTES  # room for the form's other parts

# Further uploads wait their turn, so that they can't take every thread or multiply the memory.
_AT_ONCE = CapacityLimiter(2)
_NO_ROOM = Cause("disk_full", "The disk for temporary files is full. Make room, or set TMPDIR to another.")
_outages = OutageLog("upload_refused")


def no_room_for_upload(error: BaseException | None) -> Unavailable | None:
    """The refusal, if that is what the error means. Uploads are the only files that a request writes."""
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    # Python says this when its first temporary file finds every folder full or closed.
    if not (is_full or (isinstance(error, FileNotFoundError) and "No usable temporary" in str(error))):
        return None
    _outages.report(_NO_ROOM)
    return Unavailable("no_room_for_upload", "The server's disk has no room for the upload.", 60)


async def run_import(
    services: Services, requester: Requester, upload: Upload, options: ImportOptions
) -> ImportReport:
    return await in_turn(partial(import_upload, services, requester, upload, options))


async def in_turn(work: Callable[[], Result]) -> Result:
    """For any work that reads a whole upload."""
    return await to_thread.run_sync(work, limiter=_AT_ONCE)
