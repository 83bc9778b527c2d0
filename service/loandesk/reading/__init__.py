"""Reads English by rules: figures, sentences, quotes and names. Agents hold no such patterns."""
