"""One module or package for each system that can be connected. `connectors.kinds` lists them."""
