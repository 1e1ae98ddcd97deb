"""The business dictionary: what the data, the trade and this person call things."""
