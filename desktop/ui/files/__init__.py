"""A file of one's own: how it was read, its corrections, its versions, and files that belong together."""
