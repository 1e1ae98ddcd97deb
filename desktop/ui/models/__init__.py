"""The Models page, and the offer of a desk model."""
