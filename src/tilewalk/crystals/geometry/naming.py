"""Name the copies of a site: T1, T1:2, T1:3 and so on."""

from collections import Counter
from collections.abc import Sequence


def copy_names(labels: Sequence[str], mark: str = ":") -> list[str]:
    """A distinct name for each. The first with a label has the label itself.

    >>> copy_names(["T1", "O", "T1", "T1:2", "T1"])
    ['T1', 'O', 'T1:3', 'T1:2', 'T1:4']
    """
    taken, counts, names = {*labels}, Counter[str](), []
    for label in labels:
        counts[label] += 1
        while counts[label] > 1 and f"{label}{mark}{counts[label]}" in taken:
            counts[label] += 1
        names.append(f"{label}{mark}{counts[label]}" if counts[label] > 1 else label)
    return names
