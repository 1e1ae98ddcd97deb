"""Drafts, signatures and receipts."""
