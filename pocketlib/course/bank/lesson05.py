"""Self-checks for lesson 5: what does the pocket keep?"""

from functools import partial

import numpy as np
from numpy.random import Generator

from pocketlib._support.arrays import Floats, Ints
from pocketlib.course.bank.common import (
    SIGN_OF_ZERO,
    STARTS_AT_ONES,
    cases,
    count,
    is_mistake,
    labelled,
    pick,
    with_ones,
)
from pocketlib.exercises.coding import Bug, Case, Code, bugs_of
from pocketlib.exercises.written import Choice, Slip, Value


def pocket(
    X: Floats, y: Ints, picks: list[int], bug: str = "", counted: bool = True
) -> tuple[Floats, list[Floats]]:
    """Return the pocket's vector and every vector that it has held, with one `bug` if named."""

    def mistakes(w: Floats) -> Ints:
        return np.flatnonzero(is_mistake(y, X @ w, bug))

    w: Floats = np.ones(X.shape[1]) if bug == "ones" else np.zeros(X.shape[1])
    held = [w if bug in ("shared", "start shared") else w.copy()]
    fewest = len(mistakes(w)) if counted else len(y)  # the same, unless there is a bug
    for number in picks[:-1] if bug == "last unjudged" else picks:
        wrong = mistakes(w)
        if (not wrong.any() if bug == "any" else len(wrong) == 0) and bug != "no stop":
            break
        position = 0 if bug == "first" else number % len(wrong)
        i = position if bug == "position" else wrong[position]
        errors = len(mistakes(w + y[i] * X[i]))
        if (bug == "undo" and errors > len(wrong)) or (bug == "undo ties" and errors >= len(wrong)):
            continue
        w += y[i] * X[i]
        bars = {"previous": len(wrong), "tie": fewest + 1, "always": np.inf}
        if errors < bars.get(bug, fewest):
            held.append(w if bug in ("shared", "swaps shared") else w.copy())
            fewest = errors
    return w if bug == "last" else held[-1], held[1:] if bug == "no start" else held


def _draw(rng: Generator, size: int) -> Case:
    picks = rng.integers(pick(rng, 3, 10, 1000), size=count(rng, 2 * size + 2, least=0))
    return labelled(rng, size, ones=True) | {"picks": picks.tolist()}


_SHARED = (
    "the pocket shares its array with the working vector",
    "After `a = b`, how many arrays are there? What does `b += ...` then do to `a`?",
)
_UNDONE = (
    "undoing updates that make things worse",
    "That is the greedy look-alike. Which of the two vectors may the count of mistakes affect?",
)
_OTHER_STARTS = {
    "zero is negative": SIGN_OF_ZERO,
    "zero is positive": SIGN_OF_ZERO,
    "ones": STARTS_AT_ONES,
}
POCKET_BUGS = {
    "shared": _SHARED,
    "swaps shared": _SHARED,
    "start shared": _SHARED,
    "last": (
        "returning the last vector",
        "Your list is right, but the first result is where the walk ended. Which name do you "
        "return, and does it have an array of its own?",
    ),
    "undo": _UNDONE,
    "undo ties": _UNDONE,
    "tie": (
        "<= for < at the swap",
        "When a new vector is only as good as the pocket's, which of the two should stay?",
    ),
    "always": (
        "swapping at every update",
        "That is plain PLA. Which count must a new vector beat, and is that count up to date?",
    ),
    "zero is right": (
        "< for <= at a mistake",
        "Every score is 0 at the start. How many mistakes is that?",
    ),
    **_OTHER_STARTS,
    "position": (
        "a position in the list of mistakes used as a row",
        "If the mistakes are rows 2 and 4, which row is at position 0?",
    ),
    "first": ("always updating on the first mistake", "Where does your function use `pick`?"),
    "previous": (
        "comparing with the previous vector instead of the pocket",
        "A vector can beat the one before it and still be worse than an earlier one.",
    ),
    "no stop": (
        "going on when no mistakes are left",
        "How long is the list of mistakes once the line is perfect?",
    ),
    "any": (
        "stopping when row 0 is the only mistake",
        "On row numbers, `any` asks whether one of them is not 0. Ask how many there are.",
    ),
    "last unjudged": (
        "the last update is never judged",
        "Do you count the mistakes before an update or after it? Follow the final pick through.",
    ),
    "no start": (
        "leaving the first vector out of the list",
        "What is in the pocket before any update?",
    ),
}
_ONE_RESULT = Bug(
    "only the pocket's vector is returned",
    lambda *case: pocket(*case)[0],
    "That vector is right. The exercise asks for a second thing too.",
)

EXERCISES: dict[str, Code | Value | Choice] = {
    "three-keepers": Value(
        [4, 7, 5],
        why="One walk gave three different answers, and none of them is its last vector.",
        hint="Take one keeper at a time. Go from left to right, noting what its pocket holds.",
        slips=[
            Slip("swapping on a tie", [6, 7, 5], "Does an equally good vector enter the pocket?"),
            *[
                Slip(
                    "a ratchet that ignores the streak",
                    [4, 7, step],
                    "The ratchet counts a vector's mistakes only once its streak is a record.",
                )
                for step in (4, 6)
            ],
            Slip("a ratchet that ignores the mistakes", [4, 7, 7], "It has two conditions."),
            Slip(
                "a record raised by a vector that stayed outside",
                [4, 7, 2],
                "The streak to beat belongs to the vector in the pocket. Did step 3 get in?",
            ),
        ],
    ),
    "pocket": Code(
        pocket,
        cases(
            {"X": with_ones, "y": np.array, "picks": list},
            ([1, -2], [1, -1], [0]),
            ([1, -2], [1, -1], [0, 0]),
            ([0, 2], [-1, 1], [1, 0, 0]),
            ([1, 3], [-1, 1], [0, 0]),
            ([-1, 1, 4], [-1, -1, 1], [1, 0, 2]),
            ([-3, -2, -1, 1], [1, 1, -1, 1], [1, 0, 2, 1]),
            ([-3, 0, 2, 4], [1, 1, -1, 1], [2, 1, 0, 2, 0, 2]),  # no two bugs agree here
            ([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1], [0] * 20),
            ([[2, 3], [4, 5], [1, 8], [6, 2], [7, 3]], [1, 1, -1, -1, 1], [0, 0, 2, 1, 5, 3, 0, 7]),
        ),
        hint="Trace that input by hand with three columns: the working vector, its list of "
        "mistakes, and the pocket. Then print the same three in your loop.",
        bugs=[
            *bugs_of(pocket, POCKET_BUGS),
            *bugs_of(partial(pocket, counted=False), _OTHER_STARTS),
            _ONE_RESULT,
        ],
        generator=_draw,
    ),
    "look-alike-bugs": Value(
        [5, 6, 1],
        why="With those three mended it is a correct greedy search, and still not a pocket.",
        hint="Ask of each line: what if `wrong` is empty, what is `k` a number of, and does "
        "anything outside the function change? Give the lines in the order A, B, C.",
        slips=[
            Slip("the right lines in another order", [1, 5, 6], "Answer in the order A, B, C."),
            Slip(
                "blaming the line that finds no mistakes",
                [4, 6, 1],
                "An empty list is a fine answer there. Which line cannot cope with it?",
            ),
            Slip(
                "blaming the greedy test",
                [5, 7, 1],
                "That line only accepts or refuses a step. Which line builds the step?",
            ),
            Slip(
                "blaming the draw for the repeated numbers",
                [5, 6, 5],
                "A draw moves the generator on. What puts it back to the same place?",
            ),
        ],
    ),
    "worse-update": Choice(
        "c",
        {
            "a": "That is the greedy look-alike. In the pocket algorithm no update is undone.",
            "b": "The pocket is never read while the walk goes on. Going back to it would try the "
            "same few steps again and again, and could stick as the look-alike does.",
            "c": "The working vector always moves, and the pocket changes only for a better one.",
            "d": "That is plain PLA, which has only its latest vector. A swap needs fewer than 5.",
        },
    ),
    "pocket-promise": Choice(
        "d",
        {
            "a": "No budget makes it certain. The theorem says only that the chance of holding an "
            "optimal vector tends to 1, and only for a random order.",
            "b": "The pocket never sees held-out rows. It counts mistakes on the same training "
            "rows that drive the updates.",
            "c": "A long wait proves nothing: a better vector can turn up after any number of "
            "updates without a swap.",
            "d": "The pocket is the best of the vectors visited, on the training rows. It says "
            "nothing certain about other lines or other rows.",
        },
    ),
}
