"""Each tool's arguments. A slot says how one is checked, traced, shown on the form and edited."""
