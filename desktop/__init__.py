"""Countersign: no figure without a source, no change without a signature."""
