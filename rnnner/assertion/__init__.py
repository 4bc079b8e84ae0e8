"""Whether a mention is affirmed, negated or uncertain: cue words, and rules for their scope."""
