"""Reads the lender's files of applicants, and writes results for spreadsheets."""
