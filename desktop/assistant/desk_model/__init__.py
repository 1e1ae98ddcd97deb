"""How a small model on this computer drives a turn, and how far it is believed."""
