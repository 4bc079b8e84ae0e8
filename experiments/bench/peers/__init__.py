"""What a user could run in place of rnnner, each on one thread."""
