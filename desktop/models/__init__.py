"""Models: hosted, on a company server, or on this computer."""
