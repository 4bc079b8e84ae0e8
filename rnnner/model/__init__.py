"""From documents to a trained network, and from a network to mentions."""
