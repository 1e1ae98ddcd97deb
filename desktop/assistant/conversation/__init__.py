"""Conversations as plain data: turns, events, forms and answers, and their history."""
