"""Checks every call, traces each of its values to an origin, and builds the review form."""
