"""Answers an underwriter's question about a review: a supervisor, three specialists and a responder."""
