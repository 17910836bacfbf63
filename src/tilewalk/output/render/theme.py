"""The colours that a page's pictures take in the dark theme. Other formats are always on white."""

from tilewalk.output.render.solid import EDGE, NET_COLOURS, PALE, STYLE, UNIT_COLOURS, fading
from tilewalk.output.scene import BLACK, FILLS, GREY, NAVY, ORANGE, RAMP, RED, WHITE, Ink

# Each ramp still runs from darker to lighter, so that what a legend says of it stays true.
_RAMP = ("#3672c2", "#447fcc", "#538cd5", "#639add", "#74a8e4", "#86b5eb", "#99c3f1", "#add1f7")
_FACES = ("#1d3a5f", "#24476f", "#2c5582", "#356395", "#3f72a8", "#4b82ba", "#5a92ca")
_STICKS = ("#cfd5dd", "#a7aeb8", "#7f8792", "#5b636e", "#414852")
_NETS = ("#f4f4f8", "#ff7f5c", "#62c4ff", "#4fe0c8", "#ff8fcb", "#ffd84d")
_UNITS = ("#3f73a8", "#b25a3c", "#25806a", "#8f7d20", "#a8606f", "#4a8ca8", "#6e6e00")
_GROUND = "#12161c"

DARK = {
    WHITE: _GROUND,
    BLACK: "#f1f3f5",
    GREY: "#565e6a",
    NAVY: "#a9cdfb",
    ORANGE: "#cf7d14",
    RED: "#ff7a59",
    FILLS[Ink.JUNK]: "#242a33",
    FILLS[Ink.ROCK]: "#756d60",
    FILLS[Ink.PASSED]: "#1c2c42",
    **dict(zip(RAMP, _RAMP, strict=True)),
    **dict(zip(STYLE["faces"], _FACES, strict=True)),
    **dict(zip(STYLE["fades"][EDGE], _STICKS, strict=True)),
    **{
        shade: dark_shade
        for light, dark in zip((*NET_COLOURS, *UNIT_COLOURS), (*_NETS, *_UNITS), strict=True)
        for shade, dark_shade in zip(fading(light), fading(dark, _GROUND), strict=True)
    },
    PALE: "#39404a",
    # A plane net's edges, the tiling beyond them, and its odd shells.
    "#3d434b": "#b4bcc7",
    "#d3d6da": "#333a44",
    "#7db3e8": "#3b78bd",
    # The five kinds of copy of a garden.
    "#7fb2e5": "#2b5f9c",
    "#d3e5f6": "#1e3550",
    "#f08c4a": "#a8480f",
    "#f6c46f": "#80590f",
    "#fde9c0": "#4d3d1c",
}


def dark_rules() -> str:
    """CSS that repaints every shape of a picture."""
    rules = (
        f'figure [{paint}="{light}"] {{ {paint}: {dark} }}'
        for light, dark in DARK.items()
        for paint in ("fill", "stroke")
    )
    return "@media (prefers-color-scheme: dark) {\n" + "\n".join(rules) + "\n}\n"
