"""The HTTP API. Each route parses, calls a use case, and presents."""
