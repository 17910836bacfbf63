"""The verdicts on a claimed formula and on an entry of OEIS, in words."""

from tilewalk.nets.claims import EntryReport
from tilewalk.nets.report.summary import Facts
from tilewalk.output.blocks import Advice, Block, Figure, Section, Table
from tilewalk.output.text import counted, listed, printable
from tilewalk.series.conjectures.verdict import Verdict

WORDS = {True: "true", False: "false", None: "not judged"}
_LONG_STATEMENT, _LONG_LINE = 300, 2000  # Characters.


def claim_rows(verdict: Verdict) -> Facts:
    if verdict.holds:
        return [("claim", verdict.read_as), ("verdict", "; ".join(["true", *verdict.notes]))]
    rows = [("claim", verdict.read_as), ("verdict", f"false: it first fails at {verdict.fails_at}")]
    return rows + [("", line) for line in (verdict.detail, *verdict.notes)]


def findings(verdict: Verdict) -> list[str]:
    """What an entry's row says below its statement."""
    if verdict.holds is None:
        return [verdict.detail]
    if verdict.holds:
        return ["; ".join([verdict.read_as, *verdict.notes])]
    failure = f"it first fails at {verdict.fails_at}: {verdict.detail}"
    return [verdict.read_as, failure, *verdict.notes]


def shown_text(verdict: Verdict) -> str:
    text = verdict.text
    return printable(text if len(text) <= _LONG_STATEMENT else f"{text[:_LONG_STATEMENT]} ...")


def entry_rows(report: EntryReport) -> Facts:
    """What the entry was found to list, and how many of its statements got each verdict."""
    what = "the partial sums" if report.partial_sums else "the coordination sequence"
    shift = report.first_distance - report.offset
    steps = f"n {'+' if shift > 0 else '-'} {abs(shift)}" if shift else "n"
    offset = str(report.offset) if report.has_offset else f"not given, so taken as {report.offset}"
    tally = [(sum([x.holds is key for x in report.claims]), word) for key, word in WORDS.items()]
    return [
        ("entry", f"{report.number or 'it'} lists {what} from vertex {printable(report.vertex)}"),
        ("terms", f"all {report.terms} agree"),
        ("offset", offset),
        (
            "a(n)",
            f"counts the vertices {'within' if report.partial_sums else 'at'} distance {steps}",
        ),
        ("statements", listed([f"{count} {word}" for count, word in tally if count]) or "none"),
    ]


def lacking_lead(report: EntryReport) -> str:
    if report.lacking:
        return "These lines are proved, and the entry lacks them:"
    return "The entry has each kind of line that is proved here."


def entry_sections(net: str, report: EntryReport, full: bool) -> list[Section]:
    """Unless the report is to be `full`, very long proved lines are left out."""
    rows: Facts = []
    for verdict in report.claims:
        rows.append((WORDS[verdict.holds], shown_text(verdict)))
        rows += [("", f"  {line}") for line in findings(verdict)]
    lines = [line for line in report.lacking if full or len(line) <= _LONG_LINE]
    blocks: list[Block] = [Table([("net", printable(net)), *entry_rows(report)], "<<")]
    blocks += [Table(rows, "<<")] if rows else []
    blocks += [lacking_lead(report), Figure(lines)] if lines else [lacking_lead(report)]
    if hidden := len(report.lacking) - len(lines):
        blocks.append(Advice(command=f"To see {counted(hidden, 'long line')}, add --full."))
    return [Section("", blocks)]
