"""One turn of the intake chat."""
