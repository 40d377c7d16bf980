"""Exercises answered with a function, which is diagnosed by how it behaves."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import KW_ONLY, dataclass
from functools import partial
from inspect import signature
from typing import Any, NamedTuple

import numpy as np

from pocketlib.exercises.copying import Copy
from pocketlib.exercises.isolation import Outcome, run_isolated
from pocketlib.exercises.values import flattened, same, shown
from pocketlib.exercises.verdict import Verdict

# The arguments of one call, by name. They are passed by position, so learners may rename them.
Case = dict[str, Any]
LARGEST = 20  # the last size that a generator is asked for


class Bug(NamedTuple):
    """A known fault: its `name`, a `function` that has it, and a `hint` short of the answer."""

    name: str
    function: Callable[..., Any]
    hint: str = ""


def bugs_of(function: Callable[..., Any], faults: dict[str, tuple[str, str]]) -> list[Bug]:
    """List the bugs of a `function` that commits one of the `faults` when given `bug=key`.

    `faults` gives the name and the hint for each key.
    """
    return [Bug(name, partial(function, bug=key), hint) for key, (name, hint) in faults.items()]


# Faults that any exercise can have, and their hints.
MISSHAPEN = (
    "the right values, in the wrong shape",
    "Count the brackets. Some NumPy functions return a tuple or a column, not a flat array.",
)
UNRETURNED = (
    "the result is printed, not returned",
    "Printing shows a value to you. Only `return` hands it to the caller.",
)
BY_CHANCE = (
    "a random order, or other random choices",
    "Chance is often a good idea, but this exercise fixes every choice so that it can be checked.",
)
BY_KIND = {
    "stuck": ("an endless loop", "Look for a condition that never changes, or an ignored budget."),
    "slow": ("too slow to check", "Take out any drawing or waiting: there are hundreds of inputs."),
    "forbidden": ("a call to the library", "Compare with the library afterwards, in another cell."),
}
CHANCE = {"random", "default_rng", "shuffle", "permutation", "randint", "choice", "sample"}


@dataclass(frozen=True)
class Code:
    """An exercise answered with a function, which must agree with `solution` within `tolerance`.

    Each of the `cases` is a dict of arguments. Keep them small and put the smallest first, since
    a learner is shown the first that fails. They are followed by `draws` seeded ones from
    `generator(rng, size)`, with sizes that grow from 1 to 20. One of the `bugs` is named if the
    answer acts as it does on all the `cases` and on the input that failed; otherwise the learner
    gets `hint`. Where several results are right, `accepts(case, result)` replaces the comparison.
    An answer may not call the packages or modules that are `forbidden`.
    """

    solution: Callable[..., Any]
    cases: Sequence[Case] = ()
    hint: str = ""
    bugs: Sequence[Bug] = ()
    _: KW_ONLY
    generator: Callable[[np.random.Generator, int], Case] | None = None
    draws: int = 300
    accepts: Callable[[Case, Any], bool] | None = None
    tolerance: float = 1e-6
    forbidden: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not (self.cases or (self.generator and self.draws > 0)):
            raise ValueError("An exercise needs inputs: give it cases, a generator, or both.")
        if not all(isinstance(case, dict) for case in self.cases):
            raise TypeError('Each case is a dict of arguments, such as {"x": [1, 2]}.')
        if isinstance(self.forbidden, str):
            raise TypeError(f"forbidden takes a list of names, such as [{self.forbidden!r}].")
        if not callable(self.solution):
            raise TypeError("The solution is a function. For a fixed answer, use Value.")
        for bug in self.bugs:
            if not (isinstance(bug, tuple | list) and len(bug) in (2, 3) and callable(bug[1])):
                raise TypeError("bugs is a list, and each is (name, function), or has a hint too.")
        object.__setattr__(self, "bugs", [Bug(*bug) for bug in self.bugs])

    def inputs(self) -> list[Case]:
        """Return every input that an answer is tried on, in order. They are the same each time."""
        drawn = []
        if self.generator is not None:
            rng = np.random.default_rng(0)
            drawn = [self.generator(rng, 1 + t * LARGEST // self.draws) for t in range(self.draws)]
        if not all(isinstance(case, dict) for case in drawn):
            raise TypeError('The generator must return a dict of arguments, such as {"x": [1, 2]}.')
        drawn.sort(key=lambda case: len(flattened([*case.values()])))
        return _in_order([*self.cases, *drawn], self.solution)

    def is_right(self, case: Case, result: Any) -> bool:
        """Say whether this is a right `result` for the inputs in `case`."""
        if self.accepts is None:
            return same(result, _call(self.solution, case), self.tolerance)
        try:
            return bool(self.accepts(deepcopy(case), result))
        except (TypeError, ValueError, LookupError, AttributeError):  # a result of the wrong shape
            return False

    def judge(self, answer: Any) -> Verdict:
        """Run an answer on every input, and report the first on which it goes wrong."""
        cases = self.inputs()
        if not callable(answer):
            wanted = f"This exercise wants a function of ({', '.join(cases[0])})."
            advice = "Pass the function itself, with no parentheses after its name."
            return Verdict("wrong", f"{wanted} {advice}")
        outcomes = run_isolated(answer, [tuple(case.values()) for case in cases], self.forbidden)
        if outcomes[0].kind == "uncopied":
            advice = "Have it use only its arguments, modules and other functions."
            reason = outcomes[0].detail
            return Verdict("wrong", f"Your function could not be copied ({reason}). {advice}")
        if all(outcome.is_blank for outcome in outcomes):
            return Verdict("unattempted", "The function returns nothing so far.")
        trials = list(zip(cases, outcomes, strict=False))
        for case, outcome in trials:
            if outcome.kind != "returned" or not self.is_right(case, outcome.value):
                evidence = [(case, outcome), *trials[: len(self.cases) or LARGEST]]
                return self._explain(case, outcome, *self._diagnose(answer, evidence))
        return Verdict("passed", "It is right on every test input.")

    def _diagnose(self, answer: Any, trials: list[tuple[Case, Outcome]]) -> tuple[str | None, str]:
        """Return the name of the fault behind the first of these trials, if known, and a hint."""
        if fault := BY_KIND.get(trials[0][1].kind):
            return fault
        if all(outcome.is_empty for _, outcome in trials) and trials[0][1].printed:
            return UNRETURNED
        if all(self._only_misshapen(*trial) for trial in trials):
            return MISSHAPEN
        for bug in self.bugs:
            if all(self._acts_like(bug, *trial) for trial in trials):
                return bug.name, bug.hint or self.hint
        if CHANCE & Copy(answer).names and not CHANCE & Copy(self.solution).names:
            return BY_CHANCE
        return None, self.hint

    def _only_misshapen(self, case: Case, outcome: Outcome) -> bool:
        given, right = flattened(outcome.value), flattened(_call(self.solution, case))
        return outcome.kind == "returned" and same(given, right, self.tolerance)

    def _acts_like(self, bug: Bug, case: Case, outcome: Outcome) -> bool:
        try:
            result = _call(bug.function, case)
        except Exception as error:
            return outcome.kind == "raised" and outcome.value == type(error).__name__
        return outcome.kind == "returned" and same(outcome.value, result, self.tolerance)

    def _explain(self, case: Case, outcome: Outcome, bug: str | None, hint: str) -> Verdict:
        lines = [f"Likely bug: {bug}." if bug else "It fails on at least one input."]
        lines += [f"Smallest test input that shows it: {self._quoted(case)}"]
        if outcome.printed.strip():
            lines += ["On that input it printed:", outcome.printed.rstrip()]
        right = "one right result is" if self.accepts else "the right result is"
        results = f"{shown(outcome.value)}; {right} {shown(_call(self.solution, case))}"
        lines += [outcome.detail or f"You returned {results}."]
        lines += [f"Hint: {hint}"] if hint else []
        return Verdict("wrong", "\n".join(lines), bug, deepcopy(case))

    def _quoted(self, case: Case) -> str:
        """Write out an input, with any number type that is unusual, as that may be the cause."""
        usual, parts = self.cases[0] if self.cases else {}, []
        for name, value in case.items():
            dtype = str(getattr(value, "dtype", ""))
            is_usual = dtype in ("", str(getattr(usual.get(name), "dtype", "")))
            note = "" if is_usual else f" ({dtype})"
            parts.append(f"{name} = {shown(value, digits=15)}{note}")
        return ", ".join(parts)


def _in_order(cases: list[Case], solution: Callable[..., Any]) -> list[Case]:
    """Put arguments that are named as the solution's are in its order, as they go by position."""
    try:
        names = list(signature(solution).parameters)
    except ValueError:  # some built-in functions, such as max, have no signature
        return cases
    return [
        {name: case[name] for name in names[: len(case)]}
        if case.keys() == set(names[: len(case)])
        else case
        for case in cases
    ]


def _call(function: Callable[..., Any], case: Case) -> Any:
    with np.errstate(all="ignore"):  # some of the bugs divide by zero
        return function(*deepcopy(case).values())
