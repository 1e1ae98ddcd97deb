"""Skills: procedures written in Markdown, which a model reads and code can follow."""
