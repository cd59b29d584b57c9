"""Colours. Each meaning also has a shape of its own, for those who cannot tell them apart."""

PAPER = "#ffffff"
INK = "#22252b"
LABEL = "#5f6570"
LIGHT = "#f3e7cf"
DARK = "#cfad82"
PLOT = "#faf6ec"
GIVEN = "#14539a"
GIVEN_SQUARE = "#b9d7f5"
BLOCKED = "#666b75"
WRONG = "#c8202b"
FOCUS = "#ffd75e"
LIT_LINE = "#fdeab0"
RUNS = ("#7fc4f0", "#f79a6b", "#7fd6a8", "#e3a3d8", "#f2dd52")
FAINT, VEILING = "40", "99"  # Opacities, to add to a colour.

DARK_HEAT = 0.65  # A square that is warmer than this needs light ink.
_HEAT = ((255, 247, 222), (250, 196, 110), (226, 104, 60), (140, 30, 70))


def heat_colour(warmth: float) -> str:
    position = warmth * (len(_HEAT) - 1)
    stop = min(int(position), len(_HEAT) - 2)
    ends = zip(_HEAT[stop], _HEAT[stop + 1], strict=True)
    return "#" + bytes(round(low + (high - low) * (position - stop)) for low, high in ends).hex()
