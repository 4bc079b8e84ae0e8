"""Scripts that hold the curator's work and draw nothing: mentions, storage, history, files."""
