"""The Reports page: the form, the preview, the saved reports and the company's look."""
