"""Results as data, their layout for a terminal or a page, and numbers as people type them."""
