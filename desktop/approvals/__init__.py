"""Drafts, who may read and sign what, and the executor: the only code that writes to a system."""
