"""Find a quote or a text field that a CIF leaves open. A parser notices that only further on."""

import re
from collections.abc import Sequence

from tilewalk.core.errors import MapError

# In CIF 1.1, a quote mark ends a value only if a space follows it.
_TOKEN = re.compile(rb"""#.*|'.*?'(?!\S)|".*?"(?!\S)|(?P<open>['"]).*|\S+""")
_TAG = re.compile(rb"\s*(_\w|loop_\s*$)")


def refuse_if_unclosed(lines: Sequence[bytes]) -> None:
    marks = [n for n, line in enumerate(lines) if line.startswith(b";")]
    fields = [range(a, b) for a, b in zip(marks[::2], [*marks[1::2], len(lines)], strict=False)]
    if len(marks) % 2:  # The field that lacks its end runs on over tags, as far as the next one.
        overrun = [own for own in fields if any(_TAG.match(lines[n]) for n in own)]
        raise MapError(
            f"line {(overrun or fields[-1:])[0].start + 1}: the text field that this ; opens is "
            "never closed; end it with a ; at the start of a line"
            + ("" if overrun else ". The file may be cut short")
        )
    in_fields = {n for own in fields for n in own}
    for n, line in enumerate(lines):
        tokens = () if n in in_fields else _TOKEN.finditer(line.removeprefix(b";"))
        if quote := next((token for token in tokens if token["open"]), None):
            raise MapError(
                f"line {n + 1}: the quote {quote['open'].decode()} that opens a value here is "
                "never closed; close it on the same line"
                + (". The file may be cut short" if n + 1 == len(lines) else "")
            )
