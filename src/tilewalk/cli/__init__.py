"""The `tilewalk` command. Each subcommand is a module with `configure(parser)` and `run(args)`.

Only the chosen subcommand is imported, because start-up is most of a puzzle-size run.
"""

from __future__ import annotations

import os
import sys

from tilewalk.cli import inputs
from tilewalk.cli.deadline import Deadline, with_one_interrupt
from tilewalk.cli.output import (
    FAULT,
    INTERRUPTED,
    USAGE,
    abandon,
    complain,
    exit_code,
    prepare_streams,
    reader_left,
    warn,
)
from tilewalk.cli.parser import COLORS, Parser
from tilewalk.core.errors import as_refusal
from tilewalk.core.files import names_a_net

COMMANDS = {
    "demo": "solve a built-in maze and garden",
    "pipes": "day 10: find the loop's farthest point, and the tiles that it encloses",
    "garden": "day 21: count the plots that can be reached in exactly N steps",
    "polygon": "2023 day 18, 2025 day 9: count the tiles of a loop from its moves or corners",
    "law": "find and prove the growth law of a tiled garden",
    "net": "find and prove the coordination sequences of a crystal, a tiling or any periodic graph",
    "name": "say which net a crystal, a MOF or any periodic graph is",
    "same": "say whether two files hold the same net",
    "verify": "check a certificate from first principles, and count by it",
    "explain": "work through an answer, or find out why yours is wrong",
    "draw": "draw a map and its answer, in the terminal or as SVG, PNG, GIF or HTML",
    "generate": "print a random map, the same one each time for a given seed",
    "check": "test a solver in any language, and find a small map that breaks it",
}


def main(argv: list[str] | None = None) -> int:
    """With no `argv`, this is the whole of its process, and so takes charge of Ctrl-C."""
    return with_one_interrupt(lambda: _run(sys.argv[1:])) if argv is None else _run(argv)


def _run(argv: list[str]) -> int:
    try:
        prepare_streams()
        inputs.read.cache_clear()
        try:
            return _dispatch(argv)
        finally:
            warn("", end="")  # What argparse could not write would fail again at exit.
            sys.stdout.flush()
    except KeyboardInterrupt:
        complain("interrupted")
        return INTERRUPTED
    except OSError as error:
        if error.filename is None:
            abandon(sys.stdout)
        if reader_left(error):
            return 0
        complain(f"{error.filename or 'stdout'}: {error.strerror}")
        return USAGE
    except Exception as error:  # Python's own exit code would be 1, which is a verdict here.
        refusal = as_refusal(error)
        if exit_code(refusal) == FAULT:
            import traceback

            warn(traceback.format_exc(), end="")
        complain(refusal.for_command)
        return exit_code(refusal)


def _dispatch(argv: list[str]) -> int:
    name = next((word for word in argv if word in COMMANDS), None)
    if argv[:1] == ["--version"] or (name is None and not any(map(_names_a_file, argv))):
        return _without_command(argv)
    words, is_named = [*argv], bool(name)
    if name:
        words.remove(name)
    elif any(names_a_net(word) and word[0] != "-" for word in words):
        name = "net"
    parser, end = parser_of(name or "solve"), words.index("--") if "--" in words else len(words)
    args = parser.parse_words(words[:end])
    args.parser, args.rest, args.is_named = parser, words[end + 1 :], is_named
    # `check` has a copy to clear away, so it keeps to its own limit.
    args.deadline = Deadline(None if name == "check" else getattr(args, "max_seconds", None))
    code: int = args.run(args)
    return code


def parser_of(name: str) -> Parser:
    """The parser of one command. `tilewalk FILE...`, which has no name, is "solve"."""
    command = __import__(f"tilewalk.cli.{name}", fromlist=["run"])
    parser = Parser(prog=f"tilewalk {name}".removesuffix(" solve"), description=command.__doc__)
    command.configure(parser)
    parser.add_argument("--color", choices=COLORS, default="auto", help="when to use colour")
    parser.set_defaults(run=command.run)
    return parser


def _names_a_file(word: str) -> bool:
    """Any other word may be a mistyped command."""
    return word == "-" or os.path.exists(word) or (word[:1] != "-" and not word.isalpha())


def _without_command(argv: list[str]) -> int:
    parser = Parser(
        prog="tilewalk",
        description="Exact answers for loops and endlessly tiled gardens (Advent of Code "
        "2023, days 10, 18 and 21, and 2025, day 9), and proven formulas for the growth of "
        "tilings and other nets.",
        epilog="`tilewalk FILE...` works out which puzzle each map is for, and answers both parts. "
        "A CIF, a POSCAR or another file of crystals or nets is given to `net`. "
        "`tilewalk COMMAND --help` lists a command's options.",
    )
    parser.add_argument(
        "--version", action="store_true", help="show the version, and whether it is compiled"
    )
    commands = parser.add_subparsers(metavar="COMMAND", parser_class=Parser)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if parser.parse_args(argv[:1]).version:
        from tilewalk.cli.version import describe

        print(describe())
        return 0
    parser.print_help(sys.stderr)
    return USAGE
