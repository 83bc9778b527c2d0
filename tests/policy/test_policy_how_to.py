"""The policy docs work as they are written."""

import re
import shlex

import pytest

from tests.support.policies import check_policy
from tests.support.processes import REPOSITORY, wait_until

HERE_DOCUMENT = re.compile(r"cat > (\S+) <<'END'\n(.*?)^END\n", re.DOTALL | re.MULTILINE)


def blocks(page):
    text = (REPOSITORY / "docs/head-of-credit" / page).read_text("utf-8")
    return re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL)


def test_the_how_to_leads_from_an_empty_folder_to_reviews_under_a_new_policy(new_desk):
    desk, printed = new_desk(start=False), ""
    for language, block in blocks("from-file-to-policy.md"):
        if language == "text":
            assert block in printed
            continue
        for name, content in HERE_DOCUMENT.findall(block):
            (desk.folder / name).write_text(content)
        for command in HERE_DOCUMENT.sub("", block).splitlines():
            if command == "loandesk serve":
                desk.start_server()
            else:
                printed = desk.cli(*shlex.split(command)[1:]).stdout

    reader = desk.client(printed.strip())
    [review] = wait_until(
        lambda: reader.get("/reviews?applicant_id=L05&status=completed").json()["items"], "the review of L05"
    )
    assert (review["policy_version"], review["result"]["recommendation"]) == (2, "needs_review")
    assert [path["tier"] for path in review["result"]["path_to_approval"]] == ["prime", "standard"]


@pytest.mark.parametrize("page", ["policies.md", "policy-language.md"])
def test_the_references_example_is_a_clean_policy(page):
    [example] = [block for _, block in blocks(page) if block.startswith("format:")]

    assert check_policy(example) == []
