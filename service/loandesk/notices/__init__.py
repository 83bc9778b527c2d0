"""Writes the notices that applicants are sent, from templates. No model writes any part."""
