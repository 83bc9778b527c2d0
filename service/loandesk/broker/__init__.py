"""Carries job ids and live news. Anything sent this way may be lost: the database is the truth."""
