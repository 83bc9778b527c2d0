"""A pass over a file's rows for a backtest, which notes what the file will leave out of the figures."""

from collections.abc import Iterator, Sequence

from loandesk.domain.application.facts import Facts
from loandesk.domain.backtest.cautions import about_lacking
from loandesk.domain.backtest.needs import facts_lacking
from loandesk.domain.backtest.rejections import RejectionTally
from loandesk.importing.applicants import ApplicantFile, Rejection, Row
from loandesk.importing.co_borrowers import personal_field
from loandesk.importing.rejected_rows import rejected_csv
from loandesk.usecases.backtest_policies import ChosenPolicy


class FilePass:
    def __init__(self, file: ApplicantFile) -> None:
        self._file = file
        self._supplied = set(map(personal_field, file.report.fields))
        self._loan_types: set[str] = set()
        self.rejections = RejectionTally()

    def rows(self) -> Iterator[tuple[Row, Facts]]:
        """Those that can be read, each with the facts from its notes."""
        from loandesk.reading.notes import read_notes  # slow to load, and the API seldom needs it

        for row in self._file.rows():
            if isinstance(row, Rejection):
                self.rejections.add(*row)
                continue
            evidence = read_notes(row.applicant)
            self._supplied.update(evidence)
            self._loan_types.add(row.applicant.loan_type)
            yield row, evidence

    def gaps(self, policies: Sequence[ChosenPolicy]) -> tuple[str, ...]:
        """Once the rows are read: the facts that each policy needs for them, and that no column supplies."""
        lacking = {
            each.named: facts_lacking(each.policy, self._loan_types, self._supplied) for each in policies
        }
        return tuple(about_lacking(named, facts) for named, facts in lacking.items() if facts)


def look_over(file: ApplicantFile) -> FilePass:
    """Before a run. No policy is applied."""
    looked = FilePass(file)
    for _ in looked.rows():
        pass
    return looked


def rejected_rows_csv(file: ApplicantFile) -> Iterator[bytes]:
    return rejected_csv(file, [row for row in file.rows() if isinstance(row, Rejection)])
