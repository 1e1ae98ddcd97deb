"""Guesses what columns are for and how datasets relate, where a file or a system does not say."""
