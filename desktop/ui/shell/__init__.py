"""The window around the pages: its start, its sidebar and its open workspace."""
