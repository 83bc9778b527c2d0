"""Finds on a page what a model points at, and takes out what identifies a person."""
