"""What every layer stands on: errors, immutable values, translation, and safe files."""
