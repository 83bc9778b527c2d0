"""Turns the bytes of a document into pages and transactions, and compares those with an application."""
