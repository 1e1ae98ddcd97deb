"""From an answer to a report: its form, its frozen evidence, and the person's saved reports."""
