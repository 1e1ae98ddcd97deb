"""How a model that calls tools drives a turn: a hosted one, or one on a company server."""
