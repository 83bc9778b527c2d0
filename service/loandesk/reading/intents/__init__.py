"""What a question to the money coach is about, judged by its words alone."""

from loandesk.reading.intents.classifier import classify_intent

__all__ = ["classify_intent"]
