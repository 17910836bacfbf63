"""Immutable values for the modules that solve a puzzle. All others use `dataclasses`.

Importing `dataclasses` takes far longer than solving a puzzle does.
"""


class Record:
    """A value with the fields that its class annotates, all given by keyword.

    It is compared, hashed and shown by those without a leading underscore, in the class's order.
    """

    _fields = ()  # type: tuple[str, ...]

    def __init_subclass__(cls) -> None:
        own = (name for name, kind in cls.__annotations__.items() if "ClassVar" not in str(kind))
        cls._fields = (*cls._fields, *own)

    def __init__(self, **values: object) -> None:
        if tuple(values) != self._fields and values.keys() != set(self._fields):
            names = ", ".join(self._fields)
            raise TypeError(f"{type(self).__name__} takes {names}, not {', '.join(values)}")
        self.__dict__.update(values)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def _identity(self) -> tuple[object, ...]:
        return tuple(fields(self).values())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and type(self)._identity(other) == self._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in fields(self).items())
        return f"{type(self).__name__}({shown})"


def fields(record: Record) -> dict[str, object]:
    """The public fields by name."""
    return {name: vars(record)[name] for name in type(record)._fields if name[0] != "_"}
