"""Whom to trust, which proxy to use and how long to wait, for HTTP and for PostgreSQL."""
