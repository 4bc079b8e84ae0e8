"""The page in which mentions are read and corrected."""
