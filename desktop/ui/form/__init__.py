"""The review form."""
