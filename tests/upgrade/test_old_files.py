"""The files that a release gave out, or read, mean what they meant."""

from tests.upgrade import probes
from tests.upgrade.answers import no_longer_said
from tests.upgrade.releases import read


def test_an_old_bundle_verifies_with_its_own_head_and_no_other(new_desk, release):
    auditor, heads = new_desk(start=False), read(release / "bundles/heads.json")

    def verify(name, head):
        bundle = release / f"bundles/{name}.json"
        return auditor.cli("audit", "verify", bundle, "--head", head, check=False).returncode

    assert {name: verify(name, head) for name, head in heads.items()} == dict.fromkeys(heads, 0)
    assert verify("degraded", heads["failed"]) == 1


def test_an_old_column_map_imports_the_same_applicants(release, tmp_path):
    files = release / "import"
    then, now = read(files / "gave.json"), probes.import_with_map(tmp_path, files)
    # A column that was unused then, such as Branch, may be read now. The ids must stay all the same.
    unused = then["report"]["unused_columns"]
    then["report"]["unused_columns"] = [name for name in unused if name not in now["report"]["columns"]]

    assert no_longer_said(then, now) == []
    assert "Interest rate" in now["report"]["unused_columns"]  # the map says not to read it


def test_an_old_reviewer_file_gives_the_same_opinions(release, tmp_path):
    files = release / "reviewer"
    then = read(files / "gave.json")
    # No model is asked now where only one verdict is open, so the rules write those opinions.
    for gave in then.values():
        for opinion in gave["panel"]["opinions"]:
            if opinion["decision"] in ("not_assessed", "deny"):
                del opinion["analysis"]
        if "analysis" not in gave["panel"]["opinions"][-1]:
            gave |= {"asked": False, "shown": []}

    assert no_longer_said(then, probes.review_with_reviewer(tmp_path, files)) == []
