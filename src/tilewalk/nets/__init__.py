"""Graphs that repeat in two or three directions, and their coordination sequences."""
