"""The mistakes that solvers of day 21 make. `models` has a faulty solver for each.

Their texts share some names. `size` is the map's side, and `n` is `steps // size`. The three
samples f0, f1 and f2 are the counts after `steps % size` steps, and after one and two sides more.
"""

from tilewalk.debug.findings import Cause

_FIT = (
    "With your three samples as f0, f1 and f2, and `n = steps // size`, use "
    "`f0 + n*(f1 - f0) + n*(n - 1)//2*(f2 - 2*f1 + f0)`."
)
_KINDS = (
    "Compare your count for each kind of copy of the map with the table in its worked solution."
)


# Which plots the walk reaches, and how soon.
S_NOT_A_PLOT = Cause(
    "s-not-a-plot",
    "S not a plot",
    "the walk never steps onto S",
    "S is a garden plot like any other, in every copy of the map.",
    'Test `tile != "#"`, not `tile == "."`.',
)
POCKETS = Cause(
    "pockets-counted",
    "sealed pockets counted",
    "walled-in plots are counted",
    "Some plots have rocks all round them, so no walk ever reaches them.",
    "Count only the plots that a search from S reaches.",
)
MANHATTAN = Cause(
    "manhattan-distance",
    "Manhattan distance",
    "distances ignore the rocks",
    "Each plot is taken to be its Manhattan distance from S, but rocks can force a longer way "
    "round.",
    "Find the distances with a breadth-first search.",
)
BOUNDED = Cause(
    "bounded-for-tiled",
    "bounded for tiled",
    "the walk stops at the edge of the map",
    "In part 2 the map repeats endlessly in every direction.",
    "Let positions leave the map, and look rocks up at `row % height` and `col % width`.",
)
TILED = Cause(
    "tiled-for-bounded",
    "tiled for bounded",
    "the walk goes past the edge of the map",
    "In part 1 the map does not repeat.",
    "Treat the edge as a wall, and beware of negative indexes that wrap round.",
)
MIRRORED = Cause(
    "negative-remainder",
    "copies mirrored above and to the left",
    "negative positions are wrapped wrongly",
    "Rocks are looked up at `abs(position) % size`, which mirrors the copies above and to the "
    "left of the map.",
    "Use `((position % size) + size) % size`.",
)
WRONG_PERIOD = Cause(
    "wrong-period",
    "the map's size off by one",
    "the map repeats after one row or column too few or too many",
    "Positions are wrapped by a size that is off by one, so the rocks of each further copy are "
    "out of place.",
    "Wrap by the number of rows and columns: not by the last index, and not counting a newline or "
    "an empty last row.",
)

# Which of them are counted.
PARITY_IGNORED = Cause(
    "parity-ignored",
    "parity ignored",
    "every plot within reach is counted",
    "The puzzle asks where you can be after exactly that many steps, and each step goes from an "
    "even distance to an odd one, or back.",
    "Count a plot only if `distance <= steps and distance % 2 == steps % 2`.",
)
PARITY_FLIPPED = Cause(
    "parity-flipped",
    "parity flipped",
    "odd and even distances are mixed up",
    "The plots at an odd distance are counted where those at an even distance should be, or the "
    "other way round.",
    "Count a plot only if `distance <= steps and distance % 2 == steps % 2`.",
)
STEPS_OFF = Cause(
    "n-off-by-one",
    "N off by one",
    "the number of steps is off by one",
    "The walk takes one step more than it should, or one fewer.",
    "S is at step 0, and a plot that is first reached on the last step counts.",
)
ONE_PARITY = Cause(
    "samples-one-parity",
    "every sample with one parity",
    "all three samples count the same parity",
    "Your samples all count even distances, or all odd ones, but their numbers of steps are odd "
    "and even by turns.",
    "In each sample, count the distances that are odd or even as its own steps are.",
)

# How a large number of steps is reached.
FIT = Cause(
    "three-point-fit",
    "three-point fit",
    "a quadratic through three samples does not fit this map",
    "That shortcut works on real puzzle inputs, but on this map the later counts leave the curve.",
    "Simulate the steps, or find the map's true formula with the command `tilewalk law`.",
)
WRONG_N = Cause(
    "fit-at-wrong-n",
    "n off by one",
    "the number of whole maps crossed is off by one",
    "Your formula is evaluated one too far or one too short, as happens when the samples are "
    "numbered from 1.",
    "Take n = `steps // size`. The samples of a fit are at n = 0, 1 and 2, and the whole copies "
    "reach n - 1 maps out from the middle one.",
)
AT_STEPS = Cause(
    "fit-at-steps",
    "fit evaluated at the steps",
    "the quadratic is evaluated at the number of steps",
    "It was fitted through samples numbered 0, 1 and 2, so it takes the number of whole maps "
    "crossed.",
    _FIT,
)
AT_FRACTION = Cause(
    "fit-at-fraction",
    "fit evaluated at N / s",
    "the quadratic is evaluated at a fraction",
    "`steps / size` keeps its remainder, but the samples already include that.",
    _FIT,
)
WRONG_SAMPLES = Cause(
    "samples-at-whole-copies",
    "samples at whole copies",
    "the samples are taken at the wrong steps",
    "They are taken at multiples of the map's size, without the remainder of the steps.",
    "Sample after `steps % size` steps, and after `size` and `2 * size` more. In the puzzle, "
    "that is 65, 196 and 327.",
)
NOT_HALVED = Cause(
    "fit-not-halved",
    "second difference not halved",
    "the quadratic's first coefficient is not halved",
    "In `a*n*n + b*n + c`, the second difference of the samples is twice a.",
    _FIT,
)
DIFFERENCES = Cause(
    "fit-first-difference",
    "first difference for b",
    "the quadratic's second coefficient is wrong",
    "In `a*n*n + b*n + c`, the difference between the first two samples is a + b, and not b alone.",
    _FIT,
)
ROUNDED = Cause(
    "rounded-coefficients",
    "rounded coefficients",
    "the quadratic's coefficients are rounded",
    "They were cut to a few digits, as an online calculator shows them.",
    _FIT,
)
CORNERS = Cause(
    "corner-formula",
    "corner formula",
    "the popular diamond formula does not hold on this map",
    "`(n+1)^2*odd + n^2*even - (n+1)*odd_corners + n*even_corners` measures the map's corners "
    "from its centre. The walk enters them from outside, where rocks force different detours.",
    "Search each partly reached copy of the map from the tile where the walk enters it, or fit "
    "a quadratic through three samples.",
    is_of_the_map=True,
)
SWAPPED = Cause(
    "odd-and-even-swapped",
    "odd and even copies swapped",
    "the odd and even copies of the map are swapped",
    "The fully reached copies alternate between two counts, and each count is multiplied by the "
    "other's number of copies.",
    _KINDS,
)
EDGES_SWAPPED = Cause(
    "edges-swapped",
    "small and large edges swapped",
    "the small and large edge copies are swapped",
    "With `n = steps // size`, each side of the diamond has n copies of the map with a small "
    "corner reached, and n - 1 with all but a corner reached.",
    _KINDS,
)
NO_TIPS = Cause(
    "tips-left-out",
    "tips left out",
    "the four tips of the diamond are left out",
    "The farthest copies of the map due north, east, south and west are partly reached too.",
    _KINDS,
)
NO_SMALL = Cause(
    "small-edges-left-out",
    "small edges left out",
    "the small edge copies are left out",
    "Along each side of the diamond lie copies of the map in which only one corner is reached.",
    _KINDS,
)
EDGE_STEPS = Cause(
    "edge-steps-off-by-one",
    "edge copies walked a step too far",
    "the edge copies are walked one step too far",
    "The step that enters a copy of the map must be taken from the steps that are left to walk "
    "in it.",
    _KINDS,
)

# The number itself.
BITS_32 = Cause(
    "32-bit-overflow",
    "32-bit overflow",
    "a 32-bit integer overflows",
    "This is the right answer, wrapped round to fit in 32 bits.",
    "Use wider integers for every product and sum.",
)
BITS_64 = Cause(
    "64-bit-overflow",
    "64-bit overflow",
    "a 64-bit integer overflows",
    "This is the right answer, wrapped round to fit in 64 bits.",
    "Use big integers for every product and sum.",
)
EXAMPLE = Cause(
    "example-input",
    "the example's answer",
    "the solver was run on the example",
    "This is the answer for the small example map in the puzzle's text.",
    "Run your solver on your own input.",
)
