"""`make bench`: our speed as a ratio to peers timed in the same run."""
