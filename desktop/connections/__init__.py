"""The systems that a workspace is connected to."""
