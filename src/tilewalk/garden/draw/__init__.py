"""The pictures of a garden."""
