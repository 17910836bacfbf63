"""Everything that tilewalk raises on purpose."""


class TilewalkError(Exception):
    """The root of tilewalk's errors.

    The message is the cause, followed by advice that suits whoever reads it. A caller of the
    library has keywords, so `str()` ends with `keyword`. A user of the command has flags, so
    `for_command` ends with `flag`. The playground has neither, so `for_page` ends with `page`.
    """

    def __init__(self, *args: object, keyword: str = "", flag: str = "", page: str = "") -> None:
        cause = "".join(map(str, args))
        self.for_command, self.for_page = cause + flag, cause + page
        super().__init__(*((cause + keyword,) if keyword else args))


class MapError(TilewalkError, ValueError):
    """The map cannot be read, or has no single answer."""


class OptionError(MapError):
    """The `option` that was given has no meaning for this input."""

    option = ""


class NumberError(TilewalkError, ValueError):
    """What the user typed is not the kind of number that was asked for."""


class MethodError(TilewalkError):
    """The chosen method does not apply to this map or question."""


class LimitError(TilewalkError):
    """The work would pass a limit on size, steps or memory."""


class NoKey(LimitError):
    """A net is too large for a key, or has collisions that a bounded search does not resolve."""


class SolverError(TilewalkError):
    """A solver cannot be set up to read tilewalk's maps, so there is no verdict on it.

    `stderr` is what the solver itself complained of, if it failed.
    """

    stderr = ""


class Unexpected(TilewalkError):
    """Something went wrong that tilewalk did not foresee. In a census, it costs only one row."""


def as_refusal(error: Exception) -> TilewalkError:
    """What to report for any error. A worker that is crowded is not at fault, and is run again."""
    if isinstance(error, Crowded):
        raise error
    if isinstance(error, TilewalkError):
        return error
    if isinstance(error, MemoryError):
        return LimitError("this machine ran out of memory; try a smaller map or fewer steps")
    return Unexpected(f"this is a fault in tilewalk: {type(error).__name__}: {str(error)[:200]}")


class Crowded(Exception):
    """A worker needs more than its share of the memory. Its task is then done again, alone."""


class Rejected(Exception):
    """A guess has failed its check. An engine then guesses again, so no user sees this."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Rejected(otherwise)


def refuse_options(noun: str, options: dict[str, object]) -> None:
    """Refuse any of these options that was given, since they are for another kind of input."""
    for name, value in options.items():
        if value is not None and value is not False:
            error = OptionError(
                f"this is a {noun}",
                keyword=f", so {name}= does not apply to it",
                flag=f", so --{name.replace('_', '-')} does not apply to it",
            )
            error.option = name
            raise error
