"""What passes between Countersign and a connector: descriptions, queries, changes and the organisation."""
