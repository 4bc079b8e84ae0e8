"""`make figures`: the pictures in docs/images, each drawn from real runs."""
