"""Reads an underwriter's question about a review, and what an answer to it claims."""
