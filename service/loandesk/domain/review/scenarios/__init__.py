"""What-ifs: the policy of a review, run on a changed copy of its application."""
