"""Self-contained web pages, on one style sheet."""
