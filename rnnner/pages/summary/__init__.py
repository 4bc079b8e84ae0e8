"""The page of `rnnner summary`."""
