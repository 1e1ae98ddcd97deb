"""How a model drives a turn: what it is told, and how its replies become calls."""
