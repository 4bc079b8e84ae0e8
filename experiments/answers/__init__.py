"""Whether the disease is right, by today's MeSH, on several kinds of text."""
