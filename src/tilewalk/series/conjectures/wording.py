"""Take away an editor's wording, and never anything that could be mathematics.

Words before a formula are skipped only if they are known. A remark is skipped only if it has no
sign, number or variable, and no word that could change what is claimed. Whatever stays must then
be read as mathematics, or the claim is refused.
"""

import re

from tilewalk.series.conjectures.limits import check_length

_SIGNS = str.maketrans(
    dict(zip("−–—‑·×⋅’", "----***'", strict=True))
    | {"≥": ">=", "≤": "<=", "≠": "!=", "≡": "==", "π": " Pi ", "±": "+-"}
    | {"⌊": " floor(", "⌋": ")", "⌈": " ceiling(", "⌉": ")", "\ufeff": "", "\u200b": ""}
)
_RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_MARKUP = re.compile(r"(?m)^[ \t]*%[A-Za-z] A\d+|<a [^<>]{0,300}>|</a>|(?i:\((start|end)\))")

_DATE = r"\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? (?:\d\d?,? )?\d{4}\b"
_LINKED_NAME = r"(?<!\w)_[^\W\d_][^_=(){}]{0,60}_(?!\w)"
_CAPITALISED = r"[A-ZÀ-ÞĀ-Ž](?:[^\W\d_]|['-]){0,30}"
_PLAIN_NAME = rf"(?:{_CAPITALISED}\.? ?|(?:de|del|den|der|di|da|van|von|la|le) ){{1,5}}"
_PLAIN_NAME = rf"\b(?>{_CAPITALISED}\.? )(?>{_PLAIN_NAME})(?<=[^\WA-Z\d_]|[. ])"
_NAME = rf"(?:{_LINKED_NAME}|{_PLAIN_NAME})"
_REFERENCE = re.compile(
    rf"{_LINKED_NAME}|{_DATE}|\bA\d{{6}}\b(?!\()|\b(?:19|20)\d\d\b|(?i:\b(?:[eo]\.)?g\.f\.(?:'s)?"
    r"|\b(?:matches|agrees with) the first \d+ terms|\b[ab]-file"
    r"|\b(?:pp?|page|eqn?|equation|theorem|lemma|section|table|fig)\.? ?\(?\d+(?:[.-]\d+)?\)?)"
)
_MATHEMATICS = re.compile(
    r"[=<>^*+/|%0-9]|\w\(|(?<![\w'])[b-z]\b|(?i:\b(?:even|odd|except\w*|apart|unless|only|if|when"
    r"|not|plus|minus|times|divid\w+|twice|half|halved|doubled?|squared|cubed|negat\w+|(un)?sign\w*"
    r"|abs\w*|round\w*|floor|ceil\w*|nearest|integer|mod(ul\w+)?|offset|shift\w*|ind(ex\w*|ices)|terms?"
    r"|first|initial\w*|leading|large|eventually|start\w*|after\w*|onwards?|beyond|ignor\w+|omit\w*"
    r"|without|exclud\w+|pre(fix|pend)\w*|partial|sums?|differences?|\w+section|positive|nonzero"
    r"|otherwise|approx\w*|asymptotic\w*|zero|one|two|three|four|multipl\w+|prime|parity"
    r"|sin|cos|exp|log|sqrt|pi|binomial|factorial|power|root|reciprocal|subtract\w*|less|more)\b)"
)
_PROSE = re.compile(rf"[a-z]{{3}}|{_LINKED_NAME}")
_CREDIT = re.compile(
    rf"{_NAME}|(?i:\b(?:see|cf|pro(?:of|ved|ven)|conjectur\w+|empirical\w*|corrected|link)\b)"
)
_ENDING = re.compile(
    rf"(?<![Gg]\.f)\.(?= |$)| -+ ?(?={_NAME}|{_CAPITALISED}, {_DATE})"
    r"|[;,] (?=(?:see|cf|this|which|from|due to|conjectured|proved)\b)"
)
_LEAD = re.compile(
    rf"[ ,;:.]|\([a-f]\) |[Ff]rom (?:{_NAME}(?:,| and)? ?){{1,4}}|{_DATE}"
    r"|(?i:if (?:these|this) (?:are|is) correct|based on the b-file|would imply"
    r"|and(?= has)|index entries for linear recurrences with constant coefficients"
    r"|(?:d-finite|recurrence) with(?! a\()|(?:conjectur(?:es?|ed|al|ally)|empirical(?:ly)?|theorem"
    r"|proposition|lemma|corollary|it|appears|apparently|seems|that|to be|the|this|sequence|has|is"
    r"|simplest|explicit|closed[ -]form|formula[es]?|linear|recurrence|also|we have"
    r"|equivalent(?:ly)?|alternatively|hence|thus|therefore|so|satisfies|observations?)\b)"
)


def masked(text: str) -> str:
    """With all that is inside brackets hidden, so that a search sees only the top level.

    >>> masked("a(n) = floor((n + 1)/2), n > 0")
    'a(#) = floor(#########), n > 0'
    """
    depth, chars = 0, []
    for char in text:
        depth -= char in ")]}" and depth > 0
        chars.append("#" if depth else char)
        depth += char in "([{"
    return "".join(chars)


def plain(text: str) -> str:
    """In ASCII's signs, with single spaces, and without OEIS's markup."""
    check_length(text)
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda m: f"^{m[0].translate(_RAISED_DIGITS)} ", text)
    return " ".join(_MARKUP.sub("", text).translate(_SIGNS).split())


def mathematics_in(text: str) -> str:
    """What is left of a plain text without its wording.

    >>> mathematics_in("Theorem: a(n) = 4n for n > 0 (see the link). - _A. N. Author_, Jan 01 2020")
    'a(n) = 4n for n > 0'
    """
    at = 0
    text = _without_remarks(text)
    while lead := _LEAD.match(text, at):
        at = lead.end()
    text = text[at:]
    tail = _ENDING.search(masked(text), _end_of_mathematics(text))
    if tail and _PROSE.search(text, tail.end()):
        text = text[: tail.start()]
    return text.rstrip(" ,;.")


def is_remark(text: str) -> bool:
    return bool(_PROSE.search(text)) and not _end_of_mathematics(text)


def _end_of_mathematics(text: str) -> int:
    blanked = _REFERENCE.sub(lambda found: " " * len(found[0]), text)
    return max([found.end() for found in _MATHEMATICS.finditer(blanked)], default=0)


def _without_remarks(text: str) -> str:
    """Each becomes a comma. Inside a sentence, a remark must also give a credit or a source."""

    def replacement(group: re.Match[str]) -> str:
        inside = text[group.start(2) : group.end(2)]
        if is_remark(inside) and (group[1] or _CREDIT.search(inside)):
            return (group[1] or "") + ","
        return text[group.start() : group.end()]

    pieces, at = [], 0
    for group in re.finditer(r"(\. |\d{4} )?[(\[](#{3,1000})[)\]]", masked(text)):
        pieces += [text[at : group.start()], replacement(group)]
        at = group.end()
    return "".join([*pieces, text[at:]])
