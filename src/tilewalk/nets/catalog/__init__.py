"""Nets that need no file: the built-in tilings and crystals, and a garden with other moves."""
