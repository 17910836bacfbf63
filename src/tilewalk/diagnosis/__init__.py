"""Worked solutions, audits of shortcuts, and known mistakes, as data."""
