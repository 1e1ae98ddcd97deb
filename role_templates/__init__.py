"""Reports for each role: frozen evidence, the findings in it, templates as data, and their renderers."""
