"""The tiles that a solver counted: how to read them from what it shows, and what is wrong."""
