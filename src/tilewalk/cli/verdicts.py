"""What `net` prints for --claim and --entry. Each function that prints returns the exit code."""

from argparse import Namespace

from tilewalk.cli import inputs
from tilewalk.cli.output import FAILED, print_json
from tilewalk.core.errors import MapError
from tilewalk.core.files import decode
from tilewalk.nets.claims import report_on, verdict_on
from tilewalk.nets.report.claim import WORDS, claim_rows, entry_sections
from tilewalk.nets.report.summary import graph, reading, summary
from tilewalk.nets.results import NetResult, json_record, site_columns
from tilewalk.output.blocks import laid_out
from tilewalk.output.text import table
from tilewalk.series.conjectures.entry import Entry, entry_of

_ENTRY_KEYS = "number", "vertex", "partial_sums", "offset", "first_distance", "terms"


def entry_in(args: Namespace) -> Entry:
    if args.entry == "-" and args.files in ([], ["-"]):
        args.parser.error("the net and the entry cannot both come from stdin; name the net")
    data = inputs.read(args.entry)
    try:
        text = decode(data)
    except MapError as error:
        raise MapError("this is a binary file; save the entry as plain text") from error
    return entry_of(text)


def print_claim(args: Namespace, result: NetResult, shown: NetResult) -> int:
    """With no law there is no verdict, and the batch says why. `shown` may have partial sums."""
    sequence, verdict = result.sites[0].sequence, None
    if sequence and not result.cause:
        verdict = verdict_on(args.claim, sequence, args.partial_sums)
    if args.json:
        record = json_record(site_columns(args.terms, args.steps), shown, shown.sites[0])
        record["claim"] = verdict and vars(verdict)
        print_json(**record | ({"error": result.cause.for_command} if result.cause else {}))
    elif verdict and args.quiet:
        print(WORDS[verdict.holds])
    elif verdict:
        lines = laid_out(summary(shown, args.terms, args.steps, args.full))
        print(*lines, "", *table(claim_rows(verdict), "<<"), sep="\n")
    return FAILED if verdict and not verdict.holds else 0


def print_entry(args: Namespace, result: NetResult, entry: Entry) -> int:
    (site,), net = result.sites, graph(result)
    report = report_on(entry, site)
    if args.json:
        found = {key: getattr(report, key) for key in _ENTRY_KEYS}
        claims = [*map(vars, report.claims)]
        record = json_record(site_columns(), result, site)
        print_json(**record, entry=found, claims=claims, lacking=report.lacking)
    elif args.quiet:
        for verdict in report.claims:
            print(WORDS[verdict.holds])
    else:
        sections = reading(net.assumed, "A proof") + entry_sections(net.name, report, args.full)
        print(*laid_out(sections), sep="\n")
    return FAILED if any(verdict.holds is False for verdict in report.claims) else 0
