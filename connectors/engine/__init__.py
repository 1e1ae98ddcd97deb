"""Runs a `Query` as SQL: on DuckDB, or on another engine that a connector words it for."""
