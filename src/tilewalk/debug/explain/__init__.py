"""Explain and draw a map, and say what is wrong with a user's own number or tiles."""
