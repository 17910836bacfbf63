"""The job that judges a formula, or an entry of OEIS, for the net that is open."""

from html import escape

from playground.net_report import copyable
from playground.nets import study_of
from playground.work import Job, Message, refusal
from tilewalk import EntryReport, TilewalkError, Verdict, judge_claim
from tilewalk.nets.claims import candidates, report_on, site_of
from tilewalk.nets.report.claim import WORDS, entry_rows, findings, lacking_lead, shown_text
from tilewalk.output.blocks import Section, Table
from tilewalk.output.html import body
from tilewalk.series.conjectures.entry import entry_of, is_an_entry

_BADGES = {True: "right", False: "wrong", None: "unsure"}


def judge(form: Message) -> Job:
    """A formula is for the chosen site. An entry finds its own."""
    study, text = study_of(form), form["claim"]
    if is_an_entry(text):
        entry = entry_of(text)
        for vertex in candidates(entry, study.unnamed):
            study.prove(vertex)
            yield {}  # Each step has its own time.
        yield {"verdicts_html": _entry(report_on(entry, site_of(entry, study.unnamed)))}
        return
    if not study.site(form["site"]).sequence:
        study.prove(study.site(form["site"]).vertices[0])
    site = study.site(form["site"])
    assert site.sequence
    verdict = judge_claim(site.sequence, text, partial_sums=form["partial_sums"])
    what = "partial sums" if form["partial_sums"] else "sequence"
    yield {"verdicts_html": _row(verdict, f"For the {what} from vertex {escape(site.vertices[0])}")}


def _row(verdict: Verdict, heading: str) -> str:
    badge = f'<span class="badge {_BADGES[verdict.holds]}">{WORDS[verdict.holds]}</span>'
    lines = "".join(f'<p class="hint">{escape(line)}</p>' for line in findings(verdict))
    return f'<div class="claim"><p>{badge} {heading}</p>{lines}</div>'


def _entry(report: EntryReport) -> str:
    parts = [body(Section("", [Table(entry_rows(report), "<<")]))]
    parts += [_row(x, f"<code>{escape(shown_text(x))}</code>") for x in report.claims]
    parts.append(f"<p>{lacking_lead(report)}</p>")
    if report.lacking:
        parts.append(copyable("the proved lines", escape("\n".join(report.lacking))))
    return "".join(parts)


def refuse(error: TilewalkError | MemoryError, _: Message) -> Message:
    return {"text": refusal(error, "", "")["text"]}
