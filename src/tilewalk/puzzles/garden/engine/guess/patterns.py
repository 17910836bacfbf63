"""Distinct patterns, end to end in one array. A guess may pass through millions."""

from array import array

from tilewalk.puzzles.garden.engine.proof.atlas import Atlas, Pattern


class PatternStore:
    """Pattern n is `width` values from values[n * width] on. The one after the last is a draft."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.count = 0
        self.room = 8
        self.values = array("i", [0]) * (self.room * width + 1)
        self._table = array("i", [-1]) * (2 * self.room)  # Numbers by hash, with linear probing.

    def keep(self) -> int:
        """The draft's number, which is an old one if that has the same values."""
        at = self._find(self.count)
        number = self._table[at]
        if number < 0:
            number = self._table[at] = self.count
            self.count += 1
            if self.count == self.room:
                self.room *= 2
                values = array("i", [0]) * (self.room * self.width + 1)
                values[: len(self.values)] = self.values
                self.values = values
                self._index()
        return number

    def sweep(self, atlas: Atlas) -> None:
        """Drop the patterns that no patch of the atlas has, and renumber the rest."""
        renumbered = array("i", [-1]) * self.count
        for slot in range(atlas.slots):
            if atlas.pattern[slot] >= 0:
                renumbered[atlas.pattern[slot]] = 0
        self.count = 0
        for number in range(len(renumbered)):
            if renumbered[number] == 0:
                renumbered[number] = self.count
                for gate in range(self.width):
                    self.values[self.count * self.width + gate] = self.values[
                        number * self.width + gate
                    ]
                self.count += 1
        for slot in range(atlas.slots):
            if atlas.pattern[slot] >= 0:
                atlas.pattern[slot] = renumbered[atlas.pattern[slot]]
        self._index()

    def patterns(self) -> list[Pattern]:
        values = array("i", bytes(self.values[: self.count * self.width]))
        return [Pattern(values[n * self.width : (n + 1) * self.width]) for n in range(self.count)]

    def _index(self) -> None:
        self._table = array("i", [-1]) * (2 * self.room)
        for number in range(self.count):
            self._table[self._find(number)] = number

    def _find(self, number: int) -> int:
        """The slot of the table that has these values, or else the free one where they belong."""
        first = number * self.width
        mixed = 0
        for gate in range(self.width):
            mixed += (self.values[first + gate] & 0xFFFF) * (gate * gate * 31 + 1021 & 0x7FFF)
        at = ((mixed & 0x3FFFFFFF) * 1640531527 >> 24) & len(self._table) - 1
        while self._table[at] >= 0:
            other = self._table[at] * self.width
            gate = 0
            while gate < self.width and self.values[first + gate] == self.values[other + gate]:
                gate += 1
            if gate == self.width:
                break
            at = at + 1 & len(self._table) - 1
        return at
