"""The mistakes that solvers of day 10 make. `models` has a faulty solver for each."""

from tilewalk.debug.findings import Cause

_REPLACE_S = "Replace S with the pipe that it hides before you count crossings."
_CROSSERS = "Going along a row, count only | 7 and F as crossings, or only | L and J."
_PICK = "Use `enclosed = abs(area) - length // 2 + 1`."

WHOLE_LENGTH = Cause(
    "whole-length",
    "whole length for the farthest",
    "the loop's length is not halved",
    "Part 1 asks for the distance to the farthest tile, which is half way round the loop.",
    "Divide the length by 2.",
)
FARTHEST_OFF = Cause(
    "farthest-off-by-one",
    "farthest off by one",
    "the distance round the loop is off by one",
    "S is counted twice or not at all, or the division by 2 rounds the wrong way.",
    "Count each tile of the loop once. The total is always even, and part 1 is half of it.",
)
STRAIGHT_LINE = Cause(
    "farthest-as-the-crow-flies",
    "farthest across the map",
    "distance is measured across the map",
    "This is the greatest Manhattan distance from S to a tile of the loop.",
    "Count the steps along the pipes.",
)
S_ALWAYS = Cause(
    "s-always-crosses",
    "S always a crossing",
    "S is always counted as a crossing",
    "When you count how often a line crosses the loop, S counts whichever pipe it hides.",
    _REPLACE_S,
)
S_NEVER = Cause(
    "s-never-crosses",
    "S never a crossing",
    "S is never counted as a crossing",
    "When you count how often a line crosses the loop, S is passed over whichever pipe it hides.",
    _REPLACE_S,
)
S_LOST = Cause(
    "s-not-on-loop",
    "S left out of the loop",
    "S is left out of the loop",
    "S is missing from your set of loop tiles, so it is treated as ground.",
    "Add S to the loop, as the pipe that it hides.",
)
FARTHEST_LOST = Cause(
    "farthest-tile-lost",
    "farthest tile left out of the loop",
    "the farthest tile is left out of the loop",
    "A search that goes both ways round the loop stops before it adds the tile where the two "
    "ways meet.",
    "Add that last tile to the loop before you stop.",
)
JUNK_CROSSES = Cause(
    "junk-crosses",
    "junk counted as a crossing",
    "pipes outside the loop are counted as crossings",
    "Pipes that are not part of the loop flip your inside-or-outside flag too.",
    "Find the loop first, and count only its own tiles as crossings.",
)
EVERY_CORNER = Cause(
    "every-corner-crosses",
    "every corner a crossing",
    "all four corners are treated alike",
    "L-7 and F-J each cross a row once, but if every corner counts, or none does, they count as "
    "2 or 0.",
    _CROSSERS,
)
EVERY_TILE = Cause(
    "every-tile-crosses",
    "every loop tile a crossing",
    "every loop tile is counted as a crossing",
    "A stretch of pipe that runs along the row is counted once for each of its tiles.",
    _CROSSERS,
)
STRETCH = Cause(
    "stretch-crosses",
    "every stretch a crossing",
    "each unbroken stretch of the loop is counted as one crossing",
    "L-7 crosses a row once, but L-J only touches it, and two pipes side by side cross it twice.",
    _CROSSERS,
)
MIXED_CORNERS = Cause(
    "mismatched-corners",
    "the wrong two corners cross",
    "the wrong two corners are counted as crossings",
    "The two corners that you count must both open south, or both open north.",
    _CROSSERS,
)
ONLY_GROUND = Cause(
    "only-ground",
    "only ground counted as enclosed",
    "only `.` tiles are counted as enclosed",
    "Pipes that lie inside the loop, and are not part of it, count as enclosed too.",
    "Count every inside tile that is not part of the loop, whatever its character.",
)
OUTSIDE = Cause(
    "outside-counted",
    "outside counted for inside",
    "the outside is counted instead of the inside",
    "These are the tiles on the other side of the loop.",
    "Whether the inside is on your left or your right depends on which way round you walk. Take "
    "the side that does not reach the edge of the map.",
)
WINDING_SIGN = Cause(
    "winding-sign",
    "winding number of one sign",
    "only a winding number of +1 counts as inside",
    "Walked the other way round, a loop gives its inside tiles a winding number of -1.",
    "Count a tile as inside whenever its winding number is not 0.",
    r"(?is)wind|\bsign|\+= ?1\b.*-= ?1\b|-= ?1\b.*\+= ?1\b",
)
FIRST_BEND = Cause(
    "first-bend",
    "first bend always a crossing",
    "the first move up or down is always a crossing",
    "You count a move up or down as a crossing if the one before it went the same way, but the "
    "first such move has none before it.",
    "Compare the loop's first move up or down with its last one.",
)
MISSES_BENDS = Cause(
    "painting-misses-bends",
    "painting misses bends",
    "tiles beside a bend are not marked as inside",
    "As you walk the loop and mark the tile on your inner side, a bend has two such sides and "
    "you mark only one.",
    "At a bend, mark the inner side both before you turn and after.",
)
NO_FILL = Cause(
    "painting-not-filled",
    "painting not filled in",
    "only tiles that touch the loop are counted",
    "The tiles on the loop's inner side are marked, but those further in are not.",
    "Flood fill from the marked tiles, with the loop as a wall.",
)
NO_SQUEEZE = Cause(
    "flood-cannot-squeeze",
    "flood fill that cannot squeeze",
    "the flood fill cannot squeeze between pipes",
    "Some outside tiles can be reached only between two pipes that lie side by side, so a plain "
    "flood fill takes them for inside.",
    "Flood fill a map of twice the size, or count crossings along each row.",
)
ONE_CORNER = Cause(
    "flood-without-margin",
    "flood fill with no margin",
    "the flood fill cannot get round the loop",
    "It starts in one corner, and is cut off where the loop touches the edge of the map.",
    "Add a border of ground round the map before you fill.",
)
PICK_OFF = Cause(
    "pick-off-by-one",
    "Pick's theorem off by one",
    "Pick's theorem is off by one",
    "The constant at the end of the formula should be +1.",
    _PICK,
    r"(?i)pick|shoelace|area",
)
AREA = Cause(
    "area-for-enclosed",
    "area for the enclosed tiles",
    "the loop's area is given as the answer",
    "The shoelace formula measures the area within the middle of the pipes, so it includes a "
    "part of every loop tile.",
    _PICK,
)
PICK_LENGTH = Cause(
    "pick-whole-length",
    "Pick's theorem with the whole length",
    "Pick's theorem takes off the whole length",
    "Only half of the loop's length should be taken from its area.",
    _PICK,
)
PICK_ADDS = Cause(
    "pick-adds-boundary",
    "Pick's theorem with the loop added",
    "the loop's own tiles are counted as enclosed",
    "Half of the loop's length is added to its area, and should be taken from it.",
    _PICK,
)
PICK_CORNERS = Cause(
    "pick-corners-only",
    "Pick's theorem with corners alone",
    "Pick's theorem is given only the corners",
    "Its boundary points are all the tiles of the loop, and not only those where the loop turns.",
    "Use the whole loop's length as the number of boundary points.",
)
NOT_HALVED = Cause(
    "shoelace-not-halved",
    "shoelace sum not halved",
    "the shoelace sum is not halved",
    "The sum in the shoelace formula is twice the area.",
    "Divide the sum by 2.",
)
NEGATIVE = Cause(
    "shoelace-sign",
    "negative shoelace area",
    "the shoelace area is negative",
    "The sum in the shoelace formula is negative if you walk the loop this way round.",
    "Take the absolute value of the sum.",
)
NOT_CLOSED = Cause(
    "shoelace-not-closed",
    "shoelace not closed",
    "the shoelace sum leaves out the last step",
    "The step from the loop's last tile back to its first is missing from the sum.",
    "Pair the last tile with the first one too.",
)
