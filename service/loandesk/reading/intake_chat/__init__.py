"""The intake chat's rules: what it collects, how it reads a message, and what it says."""
