"""The memory of `rnnner summary`, and the picture of its page."""
