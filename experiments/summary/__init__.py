"""The memory of `rnnner summary`, the picture of its page, and each document's main disease."""
