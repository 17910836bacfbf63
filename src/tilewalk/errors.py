"""Everything that tilewalk raises on purpose."""


class TilewalkError(Exception):
    """The root of tilewalk's errors."""


class MapError(TilewalkError, ValueError):
    """The map cannot be read, or has no single answer."""


class MethodError(TilewalkError):
    """The chosen method does not apply to this map or question."""


class LimitError(TilewalkError):
    """The work would pass a limit on size, steps or memory."""
