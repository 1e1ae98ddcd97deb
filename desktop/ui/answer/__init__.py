"""Answers and their sources."""
