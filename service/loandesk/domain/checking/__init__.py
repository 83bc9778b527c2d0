"""Finds what is wrong with a policy that can be read. Only new versions are held to these rules."""
