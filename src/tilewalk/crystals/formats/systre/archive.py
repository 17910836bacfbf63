"""Read one entry of an archive, as Systre and CrystalNets write them.

Each line is a tag and its value. The `key` is the net's dimension, and then its edges end to end.
Systre's entries have a checksum and finish with `end`, and those of CrystalNets have neither.
"""

import re

from tilewalk.core.errors import MapError
from tilewalk.crystals.formats.lines import Line, Row, could_be_edge, is_integer
from tilewalk.output.text import printable

TAGS = ("key", "version", "id", "checksum", "ref", "desc", "url")


def archived_rows(lines: list[Line], ended: bool) -> list[Row]:
    values: dict[str, tuple[int, list[str]]] = {}
    for number, text in lines:
        tag, *words = text.split()
        if tag.lower() in TAGS:
            values[tag.lower()] = number, words
        elif could_be_edge(text) or is_integer(tag):
            raise MapError(
                f"line {number}: '{printable(text[:60])}' could be a part of a key, but it is not "
                "on a line that starts with `key`; a key must be all on one line"
            )
    if "key" not in values:
        raise MapError(f"line {lines[0][0]}: this entry of the archive has no key")
    number, key = values["key"]
    if not ended and lines[-1][0] == number:
        raise MapError(f"line {number}: no `id` or `end` follows this key; it may be cut short")
    _check_sum(values)
    key = " ".join(key).partition("#")[0].split()
    if not key or not re.fullmatch("[1-9][0-9]?", key[0]):
        raise MapError(f"line {number}: a key starts with the net's dimension, such as 2")
    width = 2 + int(key[0])
    return [(number, key[at : at + width]) for at in range(1, len(key), width)]


def _check_sum(values: dict[str, tuple[int, list[str]]]) -> None:
    """Systre's checksum is the MD5 of the key, the version and the id, a line each."""
    number, given = values.get("checksum", (0, []))
    if not given:
        return
    from hashlib import md5

    text = "\n".join(" ".join(values.get(tag, (0, []))[1]) for tag in ("key", "version", "id"))
    if md5(text.encode(errors="replace"), usedforsecurity=False).hexdigest() != given[0].lower():
        raise MapError(
            f"line {number}: this checksum does not match the entry's key, version and id, so one "
            "of them is damaged; if you changed it on purpose, delete the checksum"
        )
