"""Read a table of steps and counts out of what a solver printed, and find its first wrong row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations, product, takewhile

from tilewalk.debug.findings import Lead
from tilewalk.debug.garden.inside.small import what_happens
from tilewalk.debug.garden.inside.wording import ONE_MAP
from tilewalk.debug.garden.mistakes import models
from tilewalk.debug.garden.solved import GardenCase
from tilewalk.output.text import COLOURS, counted
from tilewalk.puzzles.garden.walks import Walks

Rows = dict[int, int]  # The count by steps.
_INTEGER = re.compile(r"(?<![\w.])\d{1,15}(?![\w]|\.\d)")
_MOST_COLUMNS, _MOST_STEPS, _MOST_TABLES = 6, 5000, 8
_TELLING, _NEAR = 30, 0.12  # A smaller count can match by chance; how far a wrong one may be.
_REPLAYED = 12


def judged(printed: str, case: GardenCase) -> list[Lead]:
    """`case` is the tiled garden. A table of part 1, or of other things, is passed over."""
    tables = sorted([*_tables(printed), *_series(printed, case)], key=len, reverse=True)[
        :_MOST_TABLES
    ]
    leads = [lead for rows in tables if (lead := _judged(rows, case))]
    right = [lead for lead in leads if not lead.is_cause]
    return right[:1] or leads[:1]  # Beside a right table, one that is only near is of other things.


def _tables(printed: str) -> Iterator[Rows]:
    """Lines that differ only in their numbers make a table, in which the steps rise."""
    groups = defaultdict[str, list[list[int]]](list)
    for text in re.sub(COLOURS, "", printed).splitlines():
        if len(text) < 300 and 1 < len(numbers := _INTEGER.findall(text)) <= _MOST_COLUMNS:
            groups[f"{len(numbers)}{re.sub(r'[^A-Za-z]', '', text)}"].append([*map(int, numbers)])
    for lines in groups.values():
        for steps, count in permutations(range(len(lines[0])), 2):
            tables: list[Rows] = [{}]
            for line in lines:
                if tables[-1] and line[steps] <= next(reversed(tables[-1])):
                    tables.append({})
                if line[steps] <= _MOST_STEPS and line[count] <= 3 * (line[steps] + 2) ** 2:
                    tables[-1][line[steps]] = line[count]
            yield from (t for t in tables if sum(n > max(k, _TELLING) for k, n in t.items()) > 1)


def _series(printed: str, case: GardenCase) -> Iterator[Rows]:
    """Counts with no steps beside them, in a list or on lines that are alike.

    Their steps are those at which three in a row are true counts, for every step or every other.
    """
    lists = defaultdict[object, list[int]](list)
    for number, text in enumerate(re.sub(COLOURS, "", printed).splitlines()):
        found = [*map(int, _INTEGER.findall(text))]
        lists[re.sub(r"[^A-Za-z]", "", text) if len(found) == 1 else number] += found
    series = [values for values in lists.values() if len(values) > _MOST_COLUMNS]
    early = [each.plots for each in case.walks.reach(range(case.side // 2))] if series else []
    for values, stride in product(series[-_MOST_TABLES:], (1, 2)):
        at = next((at for at, value in enumerate(values) if value > _TELLING), 0)
        for first in range(len(early)):
            if (
                values[at : at + 3] == early[first : first + 3 * stride : stride]
                and values[at + 2 :]
            ):
                rising = [*takewhile(lambda pair: pair[1] > _TELLING, enumerate(values[at:]))]
                yield {
                    first + stride * k: n for k, n in rising if first + stride * k <= _MOST_STEPS
                }


def _judged(rows: Rows, case: GardenCase) -> Lead | None:
    asked = sorted({max(0, steps + more) for steps in rows for more in range(-2, 2)})
    true = {each.steps: each.plots for each in case.walks.reach(asked)}
    is_dense = len(rows) > 4 and max(rows) - min(rows) < len(rows)
    if is_dense:  # The rows may be numbered from 0 or from 1.
        shift = max((0, 1, -1), key=lambda k: sum(true.get(s + k) == n for s, n in rows.items()))
        rows = {steps + shift: count for steps, count in rows.items() if steps + shift >= 0}
    wrong = [steps for steps, count in rows.items() if count != true[steps]]
    right = [steps for steps in rows if steps not in wrong and true[steps] > _TELLING]
    if not wrong:
        if max(rows) <= case.side // 2:
            return None
        text = f"Its table of counts is right in all {len(rows)} rows, up to {max(rows)} steps."
        return Lead("right-table", text, is_cause=False)
    first = wrong[0]
    before = max((steps for steps in rows if steps < first), default=None)
    causes = _causes(rows, case)
    is_near = all(abs(n - true[k]) <= _NEAR * true[k] for k, n in rows.items() if true[k] > 900)
    is_near &= sum(true[steps] > 900 for steps in rows) > 1
    if not (is_near or len([k for k in right if k < first]) > (not causes)):
        return None
    if _is_of_part_1(rows, case):
        return None
    text = f"Its table of counts is wrong from its first row, at {counted(first, 'step')}."
    if before is not None:
        text = (
            f"Its table of counts is right up to {counted(before, 'step')}, and wrong at {first}."
        )
        text += f" {what_happens(case.garden, before, first)}".rstrip()
    if causes:
        text += f" Its rows are just what you get if {', or if '.join(causes)}."
        text += f" {next(iter(causes.values()))}" if len(causes) == 1 else ""
    elif max(rows.values()) <= case.plots.sum() < true[max(rows)]:
        text += f" Its counts are {ONE_MAP}"
    return Lead(
        "wrong-table", text, (f"It has {rows[first]} there, and the count is {true[first]}.",)
    )


def _is_of_part_1(rows: Rows, case: GardenCase) -> bool:
    """A count of the map alone is how many right solvers learn a whole copy's plots."""
    reached = Walks(case.garden, False, case.meter).reach([*rows])
    return [each.plots for each in reached] == [*rows.values()]


def _causes(rows: Rows, case: GardenCase) -> Mapping[str, str]:
    """Up to two mistakes that give these rows, each with its fix. Evenly spaced rows are tried."""
    some = [*rows.items()][:: -max(1, len(rows) // _REPLAYED) | 1]
    found = {}
    for cause, search, rule in models.SINGLE_MISTAKES:
        replayed = [(models.miscount(case, search, rule, k), count) for k, count in some]
        if len(known := [a == b for a, b in replayed if a is not None]) > 1 and all(known):
            found[cause.summary] = cause.fix
    return dict([*found.items()][:2])
