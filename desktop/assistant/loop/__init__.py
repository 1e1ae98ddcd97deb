"""One turn, from its route to its answer."""
