"""Immutable values. `dataclasses` takes longer to import than a whole puzzle-size run."""


class Record:
    """A value that is compared, hashed and shown by its attributes without a leading underscore."""

    def __init__(self, **fields: object) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"a {type(self).__name__} is immutable")

    def _public(self) -> dict[str, object]:
        return {name: value for name, value in self.__dict__.items() if name[0] != "_"}

    def _identity(self) -> tuple[object, ...]:
        return tuple(self._public().values())

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._identity() == self._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._public().items())
        return f"{type(self).__name__}({fields})"
