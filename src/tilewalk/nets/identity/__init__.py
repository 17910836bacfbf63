"""Which net is this? Its names and point symbols, and whether two nets are the same."""
