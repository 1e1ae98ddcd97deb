"""Finds the dictionary's terms, the periods and the numbers in a request."""
