"""The agents of a review, who work in order: intake, policy check, decision."""
