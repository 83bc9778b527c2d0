"""Records a release for the upgrade tests: `python -m tests.upgrade.make_fixtures`, at its commit."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.processes import REPOSITORY
from tests.support.servers import Postgres
from tests.upgrade import dumps, history, probes, surface
from tests.upgrade.installation import serving, working
from tests.upgrade.releases import DATABASES, RELEASED, write

BUNDLES = ("model-panel", "degraded", "failed")
# The others' steps are vouched for by their heads.
WITH_STEPS = ("model", "half-run", "cancelled")
LISTS = (
    *("/applicants", "/applicants?status=denied", "/applicants/degraded", "/intakes", "/coach/questions"),
    *("/reviews?reference=LOS-7", "/reviews?status=failed", "/reviews?awaiting_decision=true&limit=1"),
    *("/policies", "/policies/1", "/policies/active", "/policies/2/diff", "/backtests", "/keys"),
    *("/costs?group_by=day", "/costs?group_by=agent", "/costs?group_by=model"),
    *("/decisions", "/applicants/countered/history", "/applicants/erased/history"),
    *("/events", "/webhooks"),
)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", help="of the release; by default, the commit's short hash")
    release = RELEASED / (parser.parse_args().name or _git("rev-parse", "--short", "HEAD"))
    if release.exists():
        parser.error(f"{release.name} is already recorded, and a record is never made again.")
    if _git("status", "--porcelain", "service", "worker"):
        parser.error("service/ or worker/ has uncommitted changes, so this is not a release.")
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "release")  # so that a failed run leaves nothing behind
        record(made, Path(scratch))
        shutil.copytree(made, release)
    print(f"Wrote {release.relative_to(REPOSITORY)}")


def record(release, scratch):
    write(release / "surface.json", surface.describe(scratch / "surface"), levels=4)
    for name, probe in (("import", probes.import_with_map), ("reviewer", probes.review_with_reviewer)):
        files = shutil.copytree(history.INPUTS / name, release / name)
        write(files / "gave.json", probe(scratch / name, files))
    postgres = Postgres()
    try:
        for database in DATABASES:
            _record_database(
                release / database, scratch / database, None if database == "sqlite" else postgres
            )
    finally:
        postgres.remove()


def _record_database(folder, scratch, postgres):
    dump = folder / "database.sql"
    with serving(scratch / "before", postgres) as desk:
        held = history.fill(desk)
        write(folder / "held.json", held)
        dump.write_text(dumps.dump(desk), "utf-8")
        write(folder / "said.json", _what_it_says(desk, held))
        if not postgres:  # a bundle is the same from either
            _record_bundles(folder.with_name("bundles"), desk, held)
    with working(scratch / "after", postgres, dump) as desk:
        steps = (probes.finish_open_jobs, probes.finish_intake, probes.decide, probes.question)
        write(folder / "went_on.json", {step.__name__: step(desk, held) for step in steps})


def _what_it_says(desk, held):
    reviews, chats = held["reviews"], held["chats"]
    jobs = (reviews | chats | held["open_jobs"]).values()
    prompt = desk.get(f"{reviews['model']}/audit")["prompts"].popitem()[0]
    paths = [
        *LISTS,
        *(f"{job}{part}" for job in jobs for part in ("", "/cost")),
        *(f"{review}/decisions" for review in reviews.values()),
        *(f"{review}/questions" for name, review in reviews.items() if name != "erased"),
        f"{reviews['countered']}/notice",
        *(f"{job}/steps" for job in (*map(reviews.get, WITH_STEPS), *chats.values())),
        *(f"/intakes/{intake['id']}" for intake in desk.get("/intakes")["items"]),
        f"/reviews?limit=1&cursor={desk.get('/reviews', limit=1)['next_cursor']}",
        *(f"/webhooks/{webhook['id']}/deliveries" for webhook in desk.get("/webhooks")["items"]),
        f"/prompts/{prompt}",
    ]
    return {
        "reads": probes.reads(desk, paths),
        "export": probes.export(desk),
        "metrics": [sample[:3] for sample in probes.metric_samples(desk)],
        "repeats": probes.repeats(desk, held["requests"]),
    }


def _record_bundles(folder, desk, held):
    write(folder / "heads.json", {name: held["heads"][name] for name in BUNDLES})
    for name in BUNDLES:
        as_sent = desk.api.get(f"{held['reviews'][name]}/audit").raise_for_status().content
        (folder / f"{name}.json").write_bytes(as_sent)


def _git(*arguments):
    return subprocess.check_output(["git", *arguments], cwd=REPOSITORY, text=True).strip()


if __name__ == "__main__":
    main()
