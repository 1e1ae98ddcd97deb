"""Joining a team, and the policy."""
