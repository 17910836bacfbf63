"""What `law` and `net` both write: certificates, b-files, and formulas as JSON."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress

from tilewalk.core.files import write_whole

_B_FILE_WIDTH = 990  # OEIS takes only ASCII, in lines of under 1,000 characters.


def add_certificate(parser: ArgumentParser) -> None:
    parser.add_argument("--certificate", metavar="OUT", help="write a proof that `verify` checks")


def check_certificate_file(args: Namespace) -> None:
    """Refuse to replace any file but an earlier certificate."""
    if os.path.isfile(name := args.certificate) and not _is_stdout(name):
        if os.path.getsize(name) and not _holds_a_certificate(name):
            args.parser.error(
                f"--certificate would overwrite {name}, which is no certificate; "
                "put the name of a new file straight after the flag"
            )


def _is_stdout(name: str) -> bool:
    with suppress(OSError, ValueError):
        return name == "-" or os.path.samestat(os.stat(name), os.fstat(sys.stdout.fileno()))
    return False


def _holds_a_certificate(name: str) -> bool:
    import json

    with suppress(ValueError, RecursionError, AttributeError), open(name, "rb") as file:
        return bool(json.load(file).get("format") == "tilewalk certificate")
    return False


def write_certificate(name: str, certificate: dict[str, object]) -> None:
    """A certificate that goes to stdout has it to itself, and the report goes to stderr."""
    import json

    lines = (
        f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in certificate.items()
    )
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    if _is_stdout(name):
        print(text, end="", flush=True)
        sys.stdout = sys.stderr
    else:
        write_whole(name, text.encode())


def print_b_file(args: Namespace, heading: Sequence[str], terms: Sequence[int]) -> None:
    """OEIS's format: comments, and then an index and a term on each line. Quietly, bare terms."""
    from textwrap import wrap

    for line in () if args.quiet else heading:
        plain = line.replace(" Å", " angstroms").encode("ascii", "backslashreplace").decode()
        print(
            *wrap(plain, _B_FILE_WIDTH, initial_indent="# ", subsequent_indent="#   ") or "#",
            sep="\n",
        )
    for distance, count in enumerate(terms):
        print(count if args.quiet else f"{distance} {count}")
