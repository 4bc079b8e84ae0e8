"""From annotated documents to a trained model."""
