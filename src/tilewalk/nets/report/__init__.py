"""What is printed about a net for people, and its edges for Systre."""
