"""`loandesk notices`, as a lender uses it to set up."""

from tests.support.notices import FORMAT_1, edit


def test_a_lender_goes_from_init_to_notices_that_are_ready(new_desk):
    desk = new_desk(start=False)
    folder = desk.folder / "ours"
    desk.cli("notices", "init", folder)

    blank = desk.cli("notices", "check", check=False, notices_dir=folder)
    (folder / "lender.yaml").write_bytes((FORMAT_1 / "lender.yaml").read_bytes())
    desk.cli("notices", "init", folder)  # which must keep it
    ready = desk.cli("notices", "check", folder)
    edit(folder / "offer.txt", "{{ terms.term }}", "{{ terms.months }}")
    broken = desk.cli("notices", "check", "--show", folder, check=False)

    assert (blank.returncode, blank.stdout.count(": a draft\n")) == (1, 6)
    assert "Give `equal_credit_statement` in lender.yaml." in blank.stdout
    assert ready.stdout == "US denial: ready\nUS counteroffer: ready\nUS incomplete: ready\n"
    assert broken.returncode == 1
    assert "US counteroffer: a draft\n  offer.txt, line 9: months is not a value" in broken.stdout
    assert "Dear Example Applicant," in broken.stdout
    assert not (desk.folder / "data").exists()
