"""What holds for every model in a turn: what it may be told, and what it may cost."""
