"""What the intake chat asks, what it has been told, and what that does to the record."""
