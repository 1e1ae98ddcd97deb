"""Presents one set of evidence for a reader."""
