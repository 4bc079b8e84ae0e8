"""The layers, each with its forward and backward pass beside its equations."""
