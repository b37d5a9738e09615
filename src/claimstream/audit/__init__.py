"""How much of a collection is false, by people's labels on a sample. docs/audit.md gives the method."""
