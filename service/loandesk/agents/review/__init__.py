"""The ordered chain of a review: intake, policy check, decision."""
