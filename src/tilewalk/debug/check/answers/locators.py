"""Learn where a solver's answers stand, from its output on the probes.

A *slot* is a locator that finds a number in every one of those outputs. Its values show which part
it may be for. Its rank and its order show whether it is the answer or only a by-product. So a right
number in a debugging line does not hide a wrong one that is announced after it. A slot that could
be either is not read as an answer.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf, log

from tilewalk.debug.check.answers.output import Context, Number, Rank, Value, is_not_finite, size_of
from tilewalk.debug.problem import Problem

_SECONDS = 100  # A larger number with a fraction is more often an answer than a timing.
_FAR = 1000  # No bug makes one part's answer so many times too large, and the size of the other's.
_DEEPEST = 6  # Among numbers with the same context, an answer is this near the first or last.
_SIDE = re.compile(r"\b(?:side|left|right)\b")


@dataclass(frozen=True)
class Locator:
    """Where a number stands in a solver's output: among which words, and in which repeat."""

    context: Context
    index: int  # Among the numbers with that context; from the end if negative.
    count: int | None = None  # How many have that context, if it was the same in every output.

    def find(self, output: Sequence[Number], right: int = 0) -> Number | None:
        """The number at this position. If others could be meant, the one nearest to `right`."""
        alike = [number for number in output if number.context == self.context]
        indexes = [self.index]
        if self.count and len(alike) > self.count > 1:
            indexes.append(self.index + self.count)
        found = [alike[index] for index in indexes if -len(alike) <= index < len(alike)]
        if found and _SIDE.search(" ".join(self.context.before)):
            found = _both_sides(output) or found
        return min(found, key=lambda number: _off(number.value, right), default=None)


def _both_sides(output: Sequence[Number]) -> list[Number]:
    """The counts for each side of the loop, from a solver that leaves the choice to its author."""
    sides = [number for number in output if _SIDE.search(" ".join(number.context.before))]
    wordings = {
        (side.context.label, _SIDE.sub("", " ".join(side.context.before))) for side in sides
    }
    return sides if len(sides) == 2 and len(wordings) == 1 else []


@dataclass(frozen=True)
class Slot:
    locator: Locator
    values: tuple[Value, ...]
    rank: Rank
    order: int  # Its position in the first output.
    words: str
    hits: int = 0  # On how many probes it is right.
    right: int | None = None  # The part that it answered rightly, at least once.
    part: int | None = None  # The part that it seems meant for.
    near: bool = False  # Whether it is that part's answer within 2, or after a known mistake.
    by_product: bool = False


def learn(
    problems: Sequence[Problem],
    outputs: Sequence[Sequence[Number]],
    wanted: int | None = None,
    again: Sequence[Number] | None = None,
) -> dict[int, Locator]:
    """The locator of each part that is answered. `again` is a second run on the first problem.

    What a solver submits is its answer, whatever else it prints. A line of debugging is read only
    if it has a part's label and is always right, and nothing else could be an answer.
    """
    slots = _mark_by_products([_with_part(slot, problems) for slot in _slots(outputs)], problems)
    slots = [_unless_an_echo(slot, slots) for slot in slots]
    labelled = (slot for slot in slots if slot.rank == Rank.DEBUG and slot.locator.context.label)
    logged = [slot for slot in labelled if slot.hits == len(problems) > 1]
    slots = _ending_a_list([slot for slot in slots if not _is_a_timing(slot, slots)])
    slots = [slot for slot in slots if _may_answer(slot, slots, again)] or logged
    printed = [slot for slot in slots if not slot.locator.context.is_submitted]
    submitted = [slot for slot in slots if slot.locator.context.is_submitted]
    chosen = _chosen(printed, problems, wanted) | _chosen(submitted, problems, wanted)
    return {part: chosen[part].locator for part in sorted(chosen) if wanted in (None, part)}


def _chosen(slots: list[Slot], problems: Sequence[Problem], wanted: int | None) -> dict[int, Slot]:
    parts = [*problems[0].answers]
    chosen = _pair(slots, problems) if len(parts) == 2 else {}
    if not chosen:
        chosen = {part: slot for part in parts if (slot := _best(slots, part))}
        chosen |= _unclaimed(
            slots, chosen, problems, wanted or (parts[0] if len(parts) == 1 else 0)
        )
    return chosen


def _slots(outputs: Sequence[Sequence[Number]]) -> list[Slot]:
    groups: list[dict[Context, list[int]]] = [{} for _ in outputs]
    for group, output in zip(groups, outputs, strict=True):
        for at, number in enumerate(output):
            group.setdefault(number.context, []).append(at)
    slots = []
    for context in groups[0]:
        counts = {len(group.get(context, ())) for group in groups}
        depth, count = min(*counts, _DEEPEST), min(counts) if len(counts) == 1 else None
        for index in range(-depth, 0 if count == depth else depth):
            spots = [group[context][index] for group in groups]
            found = [output[at] for output, at in zip(outputs, spots, strict=True)]
            values, rank = tuple(n.value for n in found), min(n.rank for n in found)
            is_in_a_log = min(counts) > _DEEPEST and spots[0] < len(outputs[0]) - 1
            rank = min(rank, Rank.WORDY) if is_in_a_log and rank == Rank.PLAIN else rank
            locator = Locator(context, index, count if index < 0 else None)
            slots.append(Slot(locator, values, rank, spots[0], found[0].words))
    return sorted(slots, key=lambda slot: (slot.order, slot.locator.index))


def _with_part(slot: Slot, problems: Sequence[Problem]) -> Slot:
    """Decide which part a slot is for.

    The best evidence is a right value. Then come a nearly right one, a label such as "Part 2", a
    value that a known mistake gives, the words round it, and last a value of about the right size.
    """
    questions, context = problems[0].questions, slot.locator.context
    pairs = [*zip(slot.values, problems, strict=True)]
    named = [part for part, q in questions.items() if q.words and re.search(q.words, slot.words)]
    if named and slot.rank == Rank.WORDY:
        slot = replace(slot, rank=Rank.NAMED)
    varies = len({*slot.values}) > 1
    is_announced = slot.rank > Rank.WORDY and (slot.locator.count or slot.locator.index == -1)
    for part in questions:  # A number in the middle of a log may be right once by chance.
        hits = sum(value == problem.answers[part] for value, problem in pairs)
        if hits == len(pairs) or hits and is_announced and varies:
            return replace(slot, right=part, part=part, hits=hits)
    for part in questions:
        if varies and all(_off(value, problem.answers[part]) <= 2 for value, problem in pairs):
            return replace(slot, part=part, near=True)
    if context.label in questions:
        return replace(slot, part=context.label)
    for part in questions:
        if varies and slot.rank > Rank.WORDY and _one_mistake(pairs, part):
            return replace(slot, part=part, near=True)
    close = [part for part in questions if _gap(slot, problems, part) < log(1.25)]
    return replace(slot, part=next(iter(named + close), None))


def _unless_an_echo(slot: Slot, slots: list[Slot]) -> Slot:
    """Part 2 may give part 1's answer by mistake, as when its test lets every rectangle through.

    That is so if part 1 has been answered, and this has the other label or is not always the same.
    """
    earlier = (s for s in slots if s.order < slot.order and s.rank >= slot.rank)
    if slot.right != 1 or not any(s.right == 1 and s.hits == len(s.values) for s in earlier):
        return slot
    is_bare_pair = len(slots) == 2 and slot.hits < len(slot.values) and slot.rank == Rank.PLAIN
    is_part_2 = slot.locator.context.label == 2 or is_bare_pair
    return replace(slot, right=None, part=2, hits=0) if is_part_2 else slot


def _off(value: Value, right: int) -> float:
    return abs(value - right) if isinstance(value, int) else abs(_size(value) - min(right, 10**300))


def _size(value: str) -> float:
    size = size_of(value)
    return 1e300 if size is None else max(-1e300, min(float(size), 1e300))


def _one_mistake(pairs: Sequence[tuple[Value, Problem]], part: int) -> bool:
    """Whether one known mistake gives all of these values."""
    models = (model for model in pairs[0][1].mistakes.models(part) if len(model.causes) == 1)
    return any(all(p.mistakes.predicted(m, part) == value for value, p in pairs) for m in models)


def _gap(slot: Slot, problems: Sequence[Problem], part: int) -> float:
    """The logarithm of the worst ratio between its values and a part's answers."""
    sizes = (abs(v if isinstance(v, int) else _size(v)) for v in slot.values)
    return max(
        abs(log(1 + v) - log(1 + p.answers[part])) for v, p in zip(sizes, problems, strict=True)
    )


def _mark_by_products(slots: list[Slot], problems: Sequence[Problem]) -> list[Slot]:
    """Mark by-products, such as the map's size, so that they are not read as answers."""
    printed, by_products = {slot.values for slot in slots}, set()
    for groups in zip(*(problem.by_products() for problem in problems), strict=True):
        members = set(zip(*groups, strict=True))
        if members <= printed:
            by_products |= members
            slots = [slot for slot in slots if len(members) < 2 or slot.values not in members]
    return [
        replace(slot, by_product=slot.values in by_products and not slot.right) for slot in slots
    ]


def _ending_a_list(slots: list[Slot]) -> list[Slot]:
    """If bare numbers run on under part 2's label, and none is nearly right, the last answers."""
    at = max([n for n, slot in enumerate(slots) if slot.locator.context.label], default=0)
    run = slots[at:]
    if len(run) < 3 or run[0].locator.context.label != 2 or any(s.right or s.near for s in run):
        return slots
    if not all(slot.rank == Rank.PLAIN and slot.locator.count for slot in run[1:]):
        return slots
    return [*slots[:at], replace(run[-1], part=2, rank=run[0].rank)]


def _is_a_timing(slot: Slot, slots: list[Slot]) -> bool:
    """Whether it is a small fraction, after the label of a part that has had a whole number."""
    sizes = [size_of(value) if isinstance(value, str) else None for value in slot.values]
    if not (label := slot.locator.context.label) or not all(n and 0 < n < _SECONDS for n in sizes):
        return False
    earlier = (s for s in slots if s.locator.context.label == label and s.order < slot.order)
    return any(all(isinstance(value, int) for value in each.values) for each in earlier)


def _may_answer(slot: Slot, slots: list[Slot], again: Sequence[Number] | None) -> bool:
    """Whether a slot could be an answer, and is not a timing, an example's answer or debugging."""
    if slot.rank == Rank.DEBUG:
        return False
    if slot.right:
        return True
    if slot.rank == Rank.LISTED:
        return False
    is_last_word = slot is slots[-1] and slot.rank >= Rank.PLAIN and is_not_finite(slot.values[0])
    if slot.locator.index < 0 and is_last_word:
        return True
    if slot.locator.index >= 0 or not slot.part and not isinstance(slot.values[0], int):
        return False
    first = slot.values[0] if isinstance(slot.values[0], int) else 0
    repeated = again and slot.locator.find(again, first)
    if repeated and repeated.value != slot.values[0]:
        return slot.rank == Rank.LABELLED or len(slots) == 1
    sizes = {abs(value) if isinstance(value, int) else value for value in slot.values}
    if len(sizes) > 1 or len(slot.values) == 1:  # A sign alone does not follow the answer.
        return True
    if slot.part:
        return not any(s.part == slot.part and len({*s.values}) > 1 for s in slots)
    return slot is slots[-1] and (sizes == {0} or len(slots) == 1)


def _pair(slots: list[Slot], problems: Sequence[Problem]) -> dict[int, Slot]:
    """Exactly two plain numbers are the two parts in order, unless their values say otherwise."""
    top = [slot for slot in slots if slot.rank >= Rank.PLAIN]
    if len(top) != 2 or not all(slot.rank == Rank.PLAIN and slot.locator.count for slot in top):
        return {}
    first, second = top
    if first.right == 2 or second.right == 1:
        return {}
    if second.by_product or (first.by_product and not first.near):
        return {}
    if first.near and first.part == 2 or second.near and second.part == 1:
        return {}
    if first.part == 2 and _gap(first, problems, 1) > log(_FAR):
        return {}
    return {1: first, 2: second}


def _best(slots: list[Slot], part: int) -> Slot | None:
    """The slot that answers a part: of those with the highest rank, the last."""
    rivals = [slot for slot in slots if slot.part == part]
    right = [slot for slot in rivals if slot.right]
    if len({slot.values for slot in right}) > 1:  # Such as the counts left and right of the loop.
        rivals = right = [
            slot for slot in right if slot.hits == len(slot.values) or slot.rank > Rank.PLAIN
        ]
    if right:
        rivals = [slot for slot in rivals if not slot.by_product or slot.rank == Rank.LABELLED]
    else:  # Blame needs more than a number of about the right size among words.
        rivals = [
            slot for slot in rivals if slot.rank > Rank.WORDY or slot.near or slot is slots[-1]
        ]
    best = max(rivals, key=lambda slot: (slot.rank, not slot.by_product, slot.order), default=None)
    level = [slot for slot in right if best and not best.right and slot.rank == best.rank]
    if not level or level[0].rank in (Rank.PLAIN, Rank.LABELLED):
        return best
    return level[-1] if level[0].rank == Rank.PART else None


def _unclaimed(
    slots: list[Slot], chosen: dict[int, Slot], problems: Sequence[Problem], wanted: int
) -> dict[int, Slot]:
    """Take a final bare number that is near no answer for a wrong answer, if its part is clear."""
    spare = [s for s in slots if s not in chosen.values() and not s.by_product and not s.right]
    last = max(spare, key=lambda slot: (slot.rank, slot.order), default=None)
    if wanted and wanted not in chosen:
        last = slots[0] if len(slots) == 1 else last
        return {wanted: last} if last and (last.rank >= Rank.PLAIN or len(slots) == 1) else {}
    if not last or last.part or last.rank < Rank.PLAIN:
        return {}
    if chosen:
        is_last = all(s.order < last.order for s in chosen.values())
        if is_last and is_not_finite(last.values[0]):
            return {part: last for part in problems[0].answers if part > max(chosen)}
        outranks = is_last and all(s.rank < last.rank for s in chosen.values())
        return {wanted or max(problems[0].answers): last} if outranks else {}
    if any(question.steps for question in problems[0].questions.values()):
        return {}  # It may be right, for other steps.
    gaps = sorted((_gap(last, problems, part), part) for part in problems[0].answers)
    (gap, nearest), next_gap = gaps[0], gaps[1][0] if gaps[1:] else inf
    is_clear = gap < log(3) <= next_gap or gap < log(_FAR / 10) and next_gap > 2 * log(_FAR)
    return {nearest: last} if is_clear else {}
