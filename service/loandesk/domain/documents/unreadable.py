"""Why a stored file can't be read."""

from loandesk.domain.errors import LoandeskError


class Unreadable(LoandeskError):
    """Its detail names the cause and what to do. An applicant may see it, so it quotes nothing."""
