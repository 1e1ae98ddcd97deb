"""Settings: language and theme, the central policy, and the check-up."""
