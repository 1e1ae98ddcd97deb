"""A model's SQL: bound to the data, mended, checked, and shown as a form."""
