"""The kinds of argument that tools have. Each kind knows how it is checked, traced, shown and edited."""
