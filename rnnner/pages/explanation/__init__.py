"""The page that shows what a model computed for a sentence."""
