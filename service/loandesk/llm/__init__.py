"""The way to a model: one request at a time, priced and time-limited."""
