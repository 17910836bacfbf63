"""Refuse atoms that cannot be a crystal, and a net that rests on a choice that is in doubt."""
