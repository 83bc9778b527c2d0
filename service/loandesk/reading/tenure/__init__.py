"""Reads the years of stable income from an applicant's notes. In doubt, the fact stays unknown."""

from loandesk.reading.tenure.reader import read_tenure

__all__ = ["read_tenure"]
