"""Graphs that repeat in two directions, and their coordination sequences."""
