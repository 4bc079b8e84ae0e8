"""Documents, mentions, sentences and tokens. Offsets always index the untouched text."""
