"""Which diseases are in a collection of documents, and which go together."""
