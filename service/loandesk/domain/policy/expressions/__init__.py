"""A policy's expressions: read by a grammar, checked for units, and compiled to functions."""
