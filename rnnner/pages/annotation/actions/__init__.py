"""Scripts for what the keys, the buttons and the pointer do."""
