"""Reads English by rules: figures, sentences, quotes and names. No other folder holds such patterns."""
