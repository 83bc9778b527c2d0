"""The money coach: four agents in a line, and the checks on what they write."""
