"""Skip-gram word vectors from unlabelled text."""
