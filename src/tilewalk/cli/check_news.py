"""Print what a check has found while it goes on. JSON and --quiet wait for the end."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from tilewalk.cli.output import ProgressBar, complain, wants_color
from tilewalk.debug.check.checker import Checker
from tilewalk.debug.check.reports.news import faults_so_far, news, own_input
from tilewalk.output.blocks import Section
from tilewalk.output.terminal import as_text

_SLOW = 3  # Seconds.


class Teller:
    """Sections go to stdout, once each. What the report will say again is a note on stderr."""

    def __init__(self, args: Namespace, checker: Checker, progress: ProgressBar) -> None:
        self.checker, self._args, self._progress = checker, args, progress
        self._is_silent = args.json or args.quiet
        self._sections: list[Section] = []
        self._notes: set[str] = set()
        self._runs = 0

    def tell(self) -> None:
        """Call this before each run."""
        self._runs += 1
        self.open()
        if (outcome := self.checker.so_far) and not self._sections:
            self._note(
                f"your solver reads our day {outcome.study.plan.puzzle.day} maps; testing it"
            )
        for fault in faults_so_far(self.checker):
            self._note(f"found that {fault}")

    def open(self, is_cut_short: bool = False) -> None:
        """If the check `is_cut_short`, nothing more will be learnt of the user's own input."""
        checker = self.checker
        sections = news(checker)
        if is_cut_short and not sections:
            own = own_input(checker.solver.control, None, checker.plans[0])
            sections = [Section(own.headline)] if own else []
        self.print(sections)

    def waiting(self, seconds: float) -> None:
        if seconds > _SLOW and self._runs == 1:
            then = "when it ends or runs out of time, we will try maps of ours"
            if self.checker.smaller_plan:
                then = "if it runs out of time, we will ask for fewer steps, in our copy"
            self._note(f"your solver's first run is slow; {then}")

    def print(self, sections: Iterable[Section]) -> None:
        for section in () if self._is_silent else sections:
            if section not in self._sections:
                self._progress.close()
                text = as_text([section], "command", wants_color(self._args, sys.stdout))
                print(f"\n{text}" if self._sections else text, flush=True)
                self._sections.append(section)

    def _note(self, text: str) -> None:
        if text not in self._notes and not self._is_silent:
            self._notes.add(text)
            self._progress.close()
            complain(text)
