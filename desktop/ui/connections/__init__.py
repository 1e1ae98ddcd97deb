"""The Connections page. It knows no system: all is built from each `Kind`."""
