"""Understands a request, checks every call, and turns evidence into an answer."""
