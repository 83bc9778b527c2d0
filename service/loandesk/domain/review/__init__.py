"""A review: its result, the panel's opinions, and the decision on it."""
