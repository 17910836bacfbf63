"""Add a proven claim up into one fraction, and get exact counts and formulas from the fraction."""
