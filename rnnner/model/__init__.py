"""A model: its config, its network, its file, and the way from tokens to mentions."""
