"""Typeset a formula's plain text as MathML.

Browsers do not break a line of MathML, so a long sum or product is written as one piece for each
term, between which a line can break.
"""

import re

_NARROW, _WIDE = 42, 90  # The characters of a fraction that fits on a phone, and on a desktop.
_MOST_TERMS, _MOST_IN_A_FACTOR = 48, 12
_POWER = r"(?:\^(\d+))?"
_TERM = re.compile(rf"([+-]?) ?(\d*)\*?([xn]?){_POWER}(?:/(\d+))?")
_FACTOR = re.compile(rf"\(([^()]+)\){_POWER}")
_SIGNS = {"": "", "+": '<mo form="infix">+</mo>', "-": '<mo form="infix">−</mo>'}


def generating_function(text: str) -> str:
    """From the `text` of a Formula."""
    top, _, bottom = text.removeprefix("(").partition(")/")
    numerator, denominator = _terms(top), _product(bottom)
    if not bottom:
        return _line(_function("G", "x"), numerator)
    fraction = _line(_function("G", "x"), [_fraction("".join(numerator), "".join(denominator))])
    if (length := max(len(top), len(bottom))) <= _NARROW:
        return fraction
    p, q = _function("P", "x"), _function("Q", "x")
    apart = _line(_function("G", "x"), [_fraction(p, q)])
    apart += _line(p, _shortened(numerator, _MOST_TERMS)) + _line(q, denominator)
    apart += '<p class="hint">The plain text has every term.</p>' if "⋯" in apart else ""
    return f'<div class="roomy">{fraction}</div><div>{apart}</div>' if length <= _WIDE else apart


def closed_form(text: str, condition: str) -> str:
    """From one of a Formula's `closed_forms`. The `condition` is in our own words."""
    return _line(_function("a", "n"), _terms(text), condition)


def _line(name: str, pieces: list[str], condition: str = "") -> str:
    right = "".join(f'<math displaystyle="true">{piece}</math>' for piece in pieces)
    after = f'&emsp;<span class="hint">{condition}</span>' if condition else ""
    left = f'<math>{name}<mo form="infix">=</mo></math>'
    return f'<div class="formula">{left}<span>{right}{after}</span></div>'


def _shortened(terms: list[str], most: int) -> list[str]:
    if len(terms) <= most:
        return terms
    return [*terms[: most - 3], _SIGNS["+"] + "<mi>⋯</mi>", *terms[-2:]]


def _function(name: str, variable: str) -> str:
    return f"<mi>{name}</mi>{_bracket('(')}<mi>{variable}</mi>{_bracket(')')}"


def _bracket(sign: str) -> str:
    return f'<mo stretchy="false" lspace="0" rspace="0">{sign}</mo>'


def _fraction(top: str, bottom: str) -> str:
    return f"<mfrac><mrow>{top}</mrow><mrow>{bottom}</mrow></mfrac>"


def _raised(base: str, power: str) -> str:
    return f"<msup>{base}<mn>{power}</mn></msup>" if power else base


def _terms(polynomial: str) -> list[str]:
    terms = []
    for text in re.split(" (?=[+-])", polynomial):
        found = _TERM.fullmatch(text)
        assert found, text
        sign, size, variable, power, below = found.groups("")
        number = f"<mn>{size}</mn>" if size else ""
        number = _fraction(number or "<mn>1</mn>", f"<mn>{below}</mn>") if below else number
        terms.append(_SIGNS[sign] + number + (variable and _raised(f"<mi>{variable}</mi>", power)))
    return terms


def _product(text: str) -> list[str]:
    pieces = []
    for polynomial, power in _FACTOR.findall(text):
        terms = _shortened(_terms(polynomial), _MOST_IN_A_FACTOR)
        terms[0] = _bracket("(") + terms[0]
        terms[-1] += _raised(_bracket(")"), power)
        pieces += terms
    return pieces
