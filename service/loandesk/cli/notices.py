"""`loandesk notices`."""

from pathlib import Path
from typing import Annotated, get_args

import typer

from loandesk.cli.shell import CHECK_FAILED, command_group, printable, start, tell
from loandesk.domain.errors import Invalid

commands = command_group("Set up and check the notices that applicants are sent.")


@commands.command()
def init(folder: Annotated[Path, typer.Argument(help="It is made if it doesn't exist.")]) -> None:
    """Write a lender.yaml to fill in, and copies of the templates. A file that is there is kept."""
    from loandesk.notices.folder import LENDER_FILE, packaged_files

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in packaged_files().items():
            is_there = (folder / name).exists()
            if not is_there:
                (folder / name).write_text(text, "utf-8")
            print(printable(f"{'Kept' if is_there else 'Wrote'} {folder / name}"))
    except OSError as error:
        raise Invalid("unwritable_folder", f"{folder} can't be written to: {error.strerror}.") from None
    tell(
        f"Fill in {folder / LENDER_FILE}, set LOANDESK_NOTICES_DIR to {folder.resolve()}, "
        "and run `loandesk notices check`."
    )


@commands.command()
def check(
    folder: Annotated[
        Path | None, typer.Argument(help="By default, LOANDESK_NOTICES_DIR.", exists=True, file_okay=False)
    ] = None,
    show: Annotated[bool, typer.Option("--show", help="Print each example too.")] = False,
) -> None:
    """Write every kind of notice for an example, and say what is lacking or broken. Needs no database."""
    from loandesk.notices.examples import examples_of
    from loandesk.notices.folder import read_folder
    from loandesk.notices.lender import Country
    from loandesk.notices.letter import draft_heading, write_letter
    from loandesk.notices.matter import NoticeKind

    own = read_folder(folder or start().notices_dir)
    if own.faults:
        print(printable("\n".join(own.faults)))
        tell("Every notice is a draft until that is mended.")
        raise typer.Exit(CHECK_FAILED)
    drafts = 0
    for country in [own.lender.country] if own.lender.country else get_args(Country):
        for kind in get_args(NoticeKind):
            letters = [write_letter(matter, own) for matter in examples_of(kind, country, own.lender)]
            lacking = dict.fromkeys(lack for letter in letters for lack in letter.lacks)
            drafts += bool(lacking)
            print(f"{country} {kind}: {'a draft' if lacking else 'ready'}")
            for lack in lacking:
                print(printable(f"  {lack}"))
            if show:
                text = letters[0].text.removeprefix(draft_heading(letters[0].lacks))
                print("", *(printable(f"    {line}".rstrip()) for line in text.splitlines()), "", sep="\n")
    if drafts:
        raise typer.Exit(CHECK_FAILED)
