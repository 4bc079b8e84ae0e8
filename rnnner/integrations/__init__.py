"""rnnner inside other libraries. Each needs an optional extra."""
