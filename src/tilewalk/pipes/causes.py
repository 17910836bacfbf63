"""The wrong choices that maze solvers make. `mistakes` replays them."""

from tilewalk.core.findings import Cause

_REPLACE_S = "Replace S with its pipe before casting rays."
_CROSSERS = "Count only | 7 F, or only | L J."
_PICK = "Use enclosed = abs(area) - length/2 + 1."

WHOLE_LENGTH = Cause(
    "whole-length",
    "whole length for the farthest",
    "This is the length of the whole loop.",
    "The farthest tile is half way round: divide by 2.",
)
FARTHEST_OFF = Cause(
    "farthest-off-by-one",
    "farthest off by one",
    "S is counted twice or not at all, or the halving rounds the wrong way.",
    "The loop's length is even, and the answer is exactly half of it.",
)
STRAIGHT_LINE = Cause(
    "farthest-as-the-crow-flies",
    "farthest across the map",
    "This is the greatest number of rows and columns from S to a tile of the loop.",
    "Measure along the loop.",
)

S_ALWAYS = Cause(
    "s-always-crosses",
    "S always a crossing",
    "The ray counts S as a crossing, whatever it hides.",
    _REPLACE_S,
)
S_NEVER = Cause(
    "s-never-crosses",
    "S never a crossing",
    "The ray passes S without counting it, whatever it hides.",
    _REPLACE_S,
)
S_LOST = Cause(
    "s-not-on-loop",
    "S left out of the loop",
    "S is not among the loop's tiles, so it is taken for ground.",
    "Add S to the loop, with the pipe that it hides.",
)
FARTHEST_LOST = Cause(
    "farthest-tile-lost",
    "farthest tile left out of the loop",
    "A search from both ends stops before it adds the tile where they meet.",
    "Add the last tile before you stop.",
)
JUNK_CROSSES = Cause(
    "junk-crosses",
    "junk counted as a crossing",
    "The ray counts pipes that are not part of the loop.",
    "Trace the loop first, and let only its tiles cross the ray.",
)
EVERY_CORNER = Cause(
    "every-corner-crosses",
    "every corner a crossing",
    "The ray counts all of L, J, 7 and F, or none, so L-7 and F-J count 2 or 0 and never 1.",
    _CROSSERS,
)
EVERY_TILE = Cause(
    "every-tile-crosses",
    "every loop tile a crossing",
    "The ray counts each tile of the loop, even where it runs along the pipe.",
    _CROSSERS,
)
MIXED_CORNERS = Cause(
    "mismatched-corners",
    "the wrong two corners cross",
    "The two corners that count do not open to the same side of the ray.",
    _CROSSERS,
)
ONLY_GROUND = Cause(
    "only-ground",
    "only ground counted as enclosed",
    "Junk pipes inside the loop are left out.",
    "Count every inside tile that is not on the loop, whatever it shows.",
)
OUTSIDE = Cause(
    "outside-counted",
    "outside counted for inside",
    "These are the tiles on the other side of the loop.",
    "Which hand is inside depends on the way round. Take the side that does not reach the border.",
)

WINDING_SIGN = Cause(
    "winding-sign",
    "winding number of one sign",
    "Only a winding number of +1 counts, and this loop was walked the way that gives -1.",
    "A tile is inside when its winding number is not 0.",
    r"(?i)wind|sign|[-+]= ?1",
)
FIRST_BEND = Cause(
    "first-bend",
    "first bend always a crossing",
    "A move up or down crosses if the one before went the same way, but the first has none "
    "before it.",
    "Take the loop's last vertical move as the one before its first.",
)
MISSES_BENDS = Cause(
    "painting-misses-bends",
    "painting misses bends",
    "Each tile paints beside only one of its two ends, so pockets that touch only a bend are "
    "missed.",
    "At a bend, paint beside both the way in and the way out.",
)
NO_FILL = Cause(
    "painting-not-filled",
    "painting not filled in",
    "Only the tiles right beside the loop are counted.",
    "Flood from the painted tiles, with the loop as a wall.",
)
NO_SQUEEZE = Cause(
    "flood-cannot-squeeze",
    "flood fill that cannot squeeze",
    "A plain flood fill misses the outside tiles that lie behind two touching pipes.",
    "Cast rays, or flood at double resolution.",
)
ONE_CORNER = Cause(
    "flood-without-margin",
    "flood fill with no margin",
    "The flood starts in one corner, and cannot pass where the loop touches the map's edge.",
    "Put a ring of ground round the map first.",
)

PICK_OFF = Cause(
    "pick-off-by-one",
    "Pick's theorem off by one",
    "The constant in Pick's theorem is off by one.",
    _PICK,
    r"(?i)pick|shoelace|area",
)
AREA = Cause(
    "area-for-enclosed",
    "area for the enclosed tiles",
    "This is the shoelace area, which includes part of each loop tile.",
    _PICK,
)
PICK_LENGTH = Cause(
    "pick-whole-length",
    "Pick's theorem with the whole length",
    "The loop's length is not halved.",
    _PICK,
)
PICK_ADDS = Cause(
    "pick-adds-boundary",
    "Pick's theorem with the loop added",
    "This counts the loop's own tiles too.",
    _PICK,
)
PICK_CORNERS = Cause(
    "pick-corners-only",
    "Pick's theorem with corners alone",
    "Only the loop's corners are counted as its boundary.",
    "Every tile of the loop is a boundary point.",
)
NOT_HALVED = Cause(
    "shoelace-not-halved",
    "shoelace sum not halved",
    "The shoelace sum is twice the area.",
    "Divide it by 2.",
)
NEGATIVE = Cause(
    "shoelace-sign",
    "negative shoelace area",
    "Walked this way round, the shoelace sum is negative.",
    "Take its absolute value.",
)
NOT_CLOSED = Cause(
    "shoelace-not-closed",
    "shoelace not closed",
    "The sum leaves out the step between the last tile and the first.",
    "Pair the last tile with the first too.",
)
