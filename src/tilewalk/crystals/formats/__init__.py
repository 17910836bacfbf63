"""Read nets from a list of edges, from the formats of the program Systre, or from a CIF.

Text is skipped only if it could not be an edge. Anything that could be one is read or refused,
because a net with an edge missing is another net, with a proof of its own.
"""
