"""Scripts that draw, and change no work."""
