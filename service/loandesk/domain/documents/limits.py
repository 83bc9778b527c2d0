"""What one application's documents may come to."""

MAX_DOCUMENT_MB = 10
MAX_DOCUMENT_BYTES = MAX_DOCUMENT_MB * 1024 * 1024
MAX_DOCUMENTS = 40
MAX_FROM_APPLICANT = 25  # so that the lender always has room for its own
MAX_PAGES = 20
MAX_PIXELS = 50_000_000
MAX_PAGE_CHARACTERS = 20_000
MAX_TRANSACTIONS = 10_000
