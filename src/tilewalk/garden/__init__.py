"""The plots on which a walk of exactly N steps can end."""
