"""Seeded generators of maps."""
