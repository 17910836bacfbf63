"""The tiles of each kind of map, and the other ways in which people write them."""


class Alphabet:
    def __init__(
        self,
        noun: str,
        command: str,
        tiles: str,
        aliases: dict[str, str],
        **other_start: str,
    ) -> None:
        """`other_start` is an error's advice on how to name a start without S, if one can."""
        self.other_start = other_start
        self.noun = noun
        self.command = command
        self.tiles = tiles
        self.spellings = {alias: tile for tile, group in aliases.items() for alias in tile + group}
        self.others = (tiles.replace("S", "") * 7).encode()


MAZE = Alphabet(
    "pipe maze",
    "pipes",
    "|-LJ7F.S",
    {
        "|": "│┃║",
        "-": "─━═",
        "L": "l└┗╰╚",
        "J": "j┘┛╯╝",
        "7": "┐┓╮╗",
        "F": "f┌┏╭╔",
        ".": "IOio",
        "S": "s",
    },
)
GARDEN = Alphabet(
    "garden",
    "garden",
    ".#S",
    {".": "IOio", "#": "", "S": "s"},
    keyword=", or give start=(row, col)",
    flag=", or give --start ROW,COL",
)
