"""Answers an underwriter's question about a review: a supervisor, three workers and a responder."""
