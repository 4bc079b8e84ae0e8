"""Training and scoring the bundled linker."""
