"""Everything that tilewalk raises on purpose."""


class TilewalkError(Exception):
    """The root of tilewalk's errors.

    Advice that names an option is given twice: `keyword` for callers of the library, and `flag`
    for users of the command. `str()` ends with the first, and `for_command` with the second.
    """

    def __init__(self, *args: object, keyword: str = "", flag: str = "") -> None:
        self.for_command = "".join(map(str, args)) + flag
        super().__init__(*((f"{args[0]}{keyword}",) if keyword else args))


class MapError(TilewalkError, ValueError):
    """The map cannot be read, or has no single answer."""


class MethodError(TilewalkError):
    """The chosen method does not apply to this map or question."""


class LimitError(TilewalkError):
    """The work would pass a limit on size, steps or memory."""


class SolverError(TilewalkError):
    """A solver cannot be set up to read tilewalk's maps, so there is no verdict on it.

    `stderr` is what the solver itself complained of, if it failed.
    """

    stderr = ""


def refuse_options(noun: str, options: dict[str, object]) -> None:
    """These are for another kind of input. Ignoring one that was given would mislead."""
    for name, value in options.items():
        if value is not None and value is not False:
            raise MapError(
                f"this is a {noun}, so ",
                keyword=f"{name}= does not apply to it",
                flag=f"--{name.replace('_', '-')} does not apply to it",
            )
