"""Named corpora, vectors and lexicons: where they come from and how they are read."""
