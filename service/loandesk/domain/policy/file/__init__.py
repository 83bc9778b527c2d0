"""Reads a policy from its YAML text, with the line of each mistake."""
