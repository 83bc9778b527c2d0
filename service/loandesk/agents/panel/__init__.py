"""Independent reviewers, each defined by one Markdown file."""
