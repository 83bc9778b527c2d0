"""What the service does, one file a subject. Every transaction begins here."""
