"""Whether a mention is affirmed, whose disease it is, and when: cues, and rules for their scope."""
