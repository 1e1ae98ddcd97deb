"""A turn while it runs: what it is understood against, its progress, and the words that it ends with."""
