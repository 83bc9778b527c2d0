"""What the API and the console share: limits, errors, and watching jobs."""
