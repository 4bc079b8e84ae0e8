"""From text to the integer arrays that a network reads."""
