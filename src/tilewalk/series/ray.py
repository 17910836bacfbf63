"""A direction in which a periodic graph grows fastest."""

from tilewalk.core.record import Record


class Ray(Record):
    """A fastest direction: far from the start, going `copies` further takes `steps` more."""

    copies: tuple[int, ...]
    steps: int
