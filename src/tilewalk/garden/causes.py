"""The wrong choices that garden solvers make. `mistakes` replays them."""

from tilewalk.core.findings import Cause

_FIT = "Use f(n) = f0 + n*(f1 - f0) + n*(n - 1)//2*(f2 - 2*f1 + f0), with n = N // s."
_KINDS = "Compare your counts with the table of the kinds of copy."

# Which plots the walk reaches, and how soon.
S_NOT_A_PLOT = Cause(
    "s-not-a-plot",
    "S not a plot",
    "The walk never steps onto S.",
    "S is a plot, in every copy: test for not being # in place of being a dot.",
)
MANHATTAN = Cause(
    "manhattan-distance",
    "Manhattan distance",
    "Distances are measured as if no rock were in the way.",
    "Use the distances of a breadth-first search.",
)
POCKETS = Cause(
    "pockets-counted",
    "sealed pockets counted",
    "Plots that are walled in by rocks are counted as reached.",
    "Count only the plots that a search from S reaches.",
)
BOUNDED = Cause(
    "bounded-for-tiled",
    "bounded for tiled",
    "The walk stops at the map's edge.",
    "Let positions leave the map, and look rocks up modulo its height and width.",
)
TILED = Cause(
    "tiled-for-bounded",
    "tiled for bounded",
    "The walk goes on past the map's edge.",
    "Treat the edge as a wall, and beware of negative indexes that wrap.",
)
MIRRORED = Cause(
    "negative-remainder",
    "copies mirrored above and to the left",
    "Rocks are looked up at abs(position) % s, which mirrors the map at negative positions.",
    "Use ((position % s) + s) % s.",
)

# Which of them are counted.
PARITY_IGNORED = Cause(
    "parity-ignored",
    "parity ignored",
    "This counts every plot within N steps.",
    "Count only the plots whose distance is odd or even as N is.",
)
PARITY_FLIPPED = Cause(
    "parity-flipped",
    "parity flipped",
    "This counts the plots within N steps that have the other parity.",
    "Keep a plot when distance % 2 == N % 2.",
)
STEPS_OFF = Cause(
    "n-off-by-one",
    "N off by one",
    "The walk takes one step more than it should, or one fewer.",
    "The start is step 0, and a plot at distance exactly N counts.",
)
ONE_PARITY = Cause(
    "samples-one-parity",
    "every sample with one parity",
    "All three samples count even distances, or all odd, though their steps alternate.",
    "Give each sample the parity of its own steps.",
)

# How a large N is reached.
FIT = Cause(
    "three-point-fit",
    "three-point fit",
    "This is the quadratic through f(0), f(1) and f(2), whose second differences change later.",
    "No fit is safe on this map; `tilewalk law` gives the true period and where it starts.",
)
WRONG_N = Cause(
    "fit-at-wrong-n",
    "n off by one",
    "The fit or formula is evaluated at n - 1 or n + 1, as when samples are numbered from 1.",
    "The first sample is n = 0, and the answer is at n = N // s.",
)
AT_STEPS = Cause(
    "fit-at-steps",
    "fit evaluated at the steps",
    "The fit is made over n = 0, 1, 2, but evaluated at N.",
    _FIT,
)
AT_FRACTION = Cause(
    "fit-at-fraction",
    "fit evaluated at N / s",
    "The fit is evaluated at N / s with its remainder.",
    _FIT,
)
WRONG_SAMPLES = Cause(
    "samples-at-whole-copies",
    "samples at whole copies",
    "The samples are taken at multiples of s, without N's remainder.",
    "Sample at N % s, N % s + s and N % s + 2*s.",
)
NOT_HALVED = Cause(
    "fit-not-halved",
    "second difference not halved",
    "The second difference is used as a, and it is twice a.",
    _FIT,
)
DIFFERENCES = Cause(
    "fit-first-difference",
    "first difference for b",
    "f(1) - f(0) is used as b, without taking a from it.",
    _FIT,
)
ROUNDED = Cause(
    "rounded-coefficients",
    "rounded coefficients",
    "The quadratic's coefficients were cut to a few digits, as a web tool shows them.",
    _FIT,
)
CORNERS = Cause(
    "corner-formula",
    "corner formula",
    "This is (n+1)^2*O + n^2*E - (n+1)*o + n*e, which measures the corners from the centre. The "
    "walk enters them from outside, and rocks force other detours from there.",
    "Search each kind of edge copy from where the walk enters it, or fit f(0), f(1), f(2).",
)
SWAPPED = Cause(
    "odd-and-even-swapped",
    "odd and even copies swapped",
    "The counts of the whole odd and even copies are each given the other's number.",
    _KINDS,
)
EDGES_SWAPPED = Cause(
    "edges-swapped",
    "small and large edges swapped",
    "There are n small copies on each side, and n - 1 large ones.",
    _KINDS,
)
NO_TIPS = Cause(
    "tips-left-out",
    "tips left out",
    "The four copies at the tips of the diamond are not counted.",
    _KINDS,
)
NO_SMALL = Cause(
    "small-edges-left-out",
    "small edges left out",
    "The copies of which only a corner is reached are not counted.",
    _KINDS,
)
EDGE_STEPS = Cause(
    "edge-steps-off-by-one",
    "edge copies walked a step too far",
    "The step that enters a copy is not taken from what is left to walk in it.",
    _KINDS,
)

# The number itself.
BITS_32 = Cause(
    "32-bit-overflow",
    "32-bit overflow",
    "The right answer wrapped round in 32 bits.",
    "Use wider integers for every product and sum.",
)
BITS_64 = Cause(
    "64-bit-overflow",
    "64-bit overflow",
    "The right answer wrapped round in 64 bits.",
    "Use big integers for every product and sum.",
)
EXAMPLE = Cause(
    "example-input",
    "the example's answer",
    "This is the answer for the puzzle's small example.",
    "Run the solver on your own input.",
)
