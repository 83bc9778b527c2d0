"""Keys, and what each role may do."""
