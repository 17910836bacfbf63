"""Rational generating functions and quasi-polynomials: what either engine proves."""
