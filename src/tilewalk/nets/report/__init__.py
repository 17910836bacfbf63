"""What is printed about a net: its report, a table of many nets, and its edges for Systre."""
