"""Head each result with the table that it came from, and say when it is out of date."""

from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from pocketlib.viz.style import CRIMSON

RUN_AGAIN = "Run the cells below the form again, in order."
ALARM = f"border-left: 4px solid {CRIMSON}; padding-left: 8px"


class NotReady(ValueError):
    """The student has something to do first. A traceback would only hide what it is."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def inert(markup: str) -> str:
    """Stop MathJax from taking a user's $ or \\( for the start of a formula."""
    return markup.replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def as_html(text: object) -> str:
    """Return a user's text as HTML that shows just that text."""
    return inert(escape(str(text)))


class Notice:
    """An output that can be rewritten later. The notebook saves and exports its latest state."""

    def __init__(self, text: str, markup: str) -> None:
        self._handle = DisplayHandle()
        self._handle.display({"text/plain": text, "text/html": markup}, raw=True)

    def rewrite(self, text: str, markup: str) -> None:
        """Change the output, wherever it is."""
        self._handle.update({"text/plain": text, "text/html": markup}, raw=True)


class Results:
    """The results that depend on one form. A `source` names a table, its target and its choices."""

    def __init__(self) -> None:
        self.source = ""
        self.follower: Callable[[], None] | None = None  # the form for new rows
        self._made: dict[str, tuple[str, Notice]] = {}
        self._builds_on: dict[str, str | None] = {}
        self._unfinished: set[str] = set()

    def now_from(self, source: str) -> None:
        """Take note that the form has changed."""
        changed, self.source = source != self.source, source
        for title, (own, notice) in self._made.items():
            notice.rewrite(*self._heading(title, own))
        if changed and self.follower:
            self.follower()

    def begin(self, title: str, after: str | None) -> None:
        """Show a heading, unless the result `after`, or any that it builds on, is out of date."""
        self._builds_on[title] = after
        seen = {title}
        while after is not None and after not in seen:
            if after not in self._made or after in self._unfinished:
                raise NotReady(f"“{after}” has not been worked out yet. {RUN_AGAIN}")
            if (old := self._made[after][0]) != self.source:
                raise NotReady(
                    f"“{after}” is out of date: it is for {old}, but the form now has "
                    f"{self.source}. {RUN_AGAIN}"
                )
            seen.add(after)
            after = self._builds_on[after]
        self._made[title] = self.source, Notice(*self._heading(title, self.source))
        self._watch_cell(title)

    def _heading(self, title: str, source: str) -> tuple[str, str]:
        text, markup = f"{title} · {source}", f"<b>{as_html(title)}</b> · {as_html(source)}"
        if source == self.source:
            return text, f"<p>{markup}</p>"
        warning = "Out of date: the form has changed since."
        alarm = f'<p style="{ALARM}">{markup}<br><b>{warning}</b> {RUN_AGAIN}</p>'
        return f"{text}\n{warning}", alarm

    def _watch_cell(self, title: str) -> None:
        """A cell that is interrupted leaves the variables of its last run, so it does not count."""
        self._unfinished.discard(title)
        shell: Any = get_ipython()

        def finished(outcome: Any) -> None:
            shell.events.unregister("post_run_cell", finished)
            if outcome is None or not outcome.success:
                self._unfinished.add(title)

        if shell:
            shell.events.register("post_run_cell", finished)


# Running a form's cell again makes a new form, which must still know of the old one's results.
@cache
def results_of(form: str) -> Results:
    """Return the results of the form with this name."""
    return Results()
