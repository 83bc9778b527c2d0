"""Trying a policy on past applications."""
