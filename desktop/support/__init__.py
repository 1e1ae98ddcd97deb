"""What IT needs to keep a desk running: the check-up, its support bundle, and backups."""
