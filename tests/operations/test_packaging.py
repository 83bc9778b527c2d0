"""The wheel, built from only the files that the image's build is given."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.support.compose import dockerfile
from tests.support.processes import REPOSITORY, clean_environment

COPIED = [
    name
    for line in re.findall(r"^COPY (?!--from)(?:--\S+ )?(.+) \S+$", dockerfile(), re.M)
    for name in line.split()
]


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path.as_posix() for path in paths if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    source, folder = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("wheel")
    # The ignore rules come too: a build from a clone leaves out whatever they match.
    for name in [*COPIED, ".gitignore"]:
        (source / name).parent.mkdir(exist_ok=True)
        (shutil.copytree if (REPOSITORY / name).is_dir() else shutil.copy)(REPOSITORY / name, source / name)
    [wheel] = WheelBuilder(str(source)).build(directory=str(source / "dist"), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder)
    return folder


def test_the_image_s_build_is_sent_what_it_copies_and_no_more():
    rules = [line for line in (REPOSITORY / ".dockerignore").read_text().splitlines() if line[0] != "#"]

    assert rules[0] == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == set(COPIED)


def test_the_wheel_holds_every_prompt_template_static_file_article_policy_and_migration(unpacked):
    shipped = {name for name in files_in(unpacked) if ".dist-info/" not in name}

    assert shipped == files_in(REPOSITORY / "service") | files_in(REPOSITORY / "worker")
    for kind in (r"review/\w+\.md", "reviewers/", "articles/", "policies/", "versions/", r"\.html", r"\.css"):
        assert any(re.search(kind, name) for name in shipped), kind


def test_the_demo_runs_from_the_wheel_away_from_the_checkout(unpacked, tmp_path):
    libraries = [unpacked, sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    [entry_points] = unpacked.glob("*.dist-info/entry_points.txt")
    module, function = re.search(r"loandesk = (\S+):(\w+)", entry_points.read_text()).groups()

    # With -S no .pth file is read, so the editable install can't lead back to the checkout.
    ran = subprocess.run(
        [sys.executable, "-S", "-c", f"from {module} import {function}; {function}()", "demo"],
        cwd=tmp_path,
        env=clean_environment(PYTHONPATH=os.pathsep.join(map(str, libraries))),
        capture_output=True,
        text=True,
    )

    assert ran.returncode == 0, ran.stderr
    results = re.findall(r"^(A10\d) +(\w+)", ran.stdout, re.M)
    assert results == [("A101", "approve"), ("A102", "approve"), ("A103", "needs_review")]
    assert list(tmp_path.iterdir()) == []
