"""Reads a question to the money coach, and the wording of an answer."""
