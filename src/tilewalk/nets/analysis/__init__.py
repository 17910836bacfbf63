"""A net's connected parts, their coordination sequences, and the figures that go with them."""
