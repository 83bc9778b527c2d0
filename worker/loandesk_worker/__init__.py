"""The Celery worker: on its own over Redis, or inside `loandesk serve`."""
