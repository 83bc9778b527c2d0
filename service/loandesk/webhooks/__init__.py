"""Sending an event to a lender's own system."""
