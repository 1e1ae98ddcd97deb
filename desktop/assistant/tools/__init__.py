"""The toolbox. It is small and fixed, whatever is connected."""
