"""Finds the changes that would take an application to a better tier."""
