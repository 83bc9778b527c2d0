"""A notice's text as a page to print. All of it is escaped, whoever wrote it."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from markupsafe import Markup

from loandesk.notices.letter import DRAFT, draft_heading

STYLE = """
@page { margin: 2cm; }
body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; background: #fff; color: #000; }
body { font: 11pt/1.4 Georgia, "Times New Roman", serif; overflow-wrap: anywhere; }
p { margin: 0 0 0.9em; white-space: pre-wrap; break-inside: avoid; }
aside { margin-bottom: 2rem; padding: 0 1rem; border: 3px solid #ab2222; font-family: sans-serif; }
h1 { color: #ab2222; font-size: 1.3rem; }
.draft::after { content: "DRAFT"; position: fixed; inset: 40% 0 auto; color: rgb(171 34 34 / 14%); }
.draft::after { font: bold 20vw sans-serif; text-align: center; rotate: -20deg; pointer-events: none; }
@media print { body { max-width: none; margin: 0; padding: 0; } }
"""
CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; style-src 'sha256-{b64encode(sha256(STYLE.encode()).digest()).decode()}'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_OWN_STYLE = Markup(f"<style>{STYLE}</style>")
_PAGE = Markup("""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
{head}
</head>
<body>
{warning}
<main>
{paragraphs}
</main>
</body>
</html>
""")


def printable_page(text: str, lacking: Sequence[str], head: Markup = _OWN_STYLE) -> str:
    """Where a page may hold no style of its own, `head` links to an address that serves STYLE."""
    listed = Markup().join(Markup("<li>{}</li>").format(lack) for lack in lacking)
    warning = Markup('<aside class="draft"><h1>{}</h1><ul>{}</ul></aside>').format(DRAFT, listed)
    paragraphs = text.removeprefix(draft_heading(lacking)).rstrip("\n").split("\n\n")
    return _PAGE.format(
        title="Draft notice" if lacking else "Notice",
        head=head,
        warning=warning if lacking else "",
        paragraphs=Markup("\n").join(Markup("<p>{}</p>").format(each) for each in paragraphs),
    )
