"""Everything that tilewalk raises on purpose."""


class TilewalkError(Exception):
    """The root of tilewalk's errors."""


class MapError(TilewalkError, ValueError):
    """The map cannot be read, or has no single answer."""


class MethodError(TilewalkError):
    """The chosen method does not apply to this map or question."""


class LimitError(TilewalkError):
    """The work would pass a limit on size, steps or memory."""


def printable(text: str) -> str:
    r"""Escape what could move a terminal's cursor or break a line.

    >>> print(printable("a\x1b[2Jb"))
    a\x1b[2Jb
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
