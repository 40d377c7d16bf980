"""The hidden tests that are the same for everyone. Students must not see this file.

Each function is a right answer, and each value of its `bug` switch gives it one known fault.
"""

from itertools import count, islice

import numpy as np

from pocketlib.exercises import Code, bugs_of

ZERO_IS_RIGHT = ("a score of 0 is taken as correct", "A row on the line is a mistake.")


def coding(function, cases, faults, generator):
    hint = "Work that input by hand, and print your variables at each step to compare."
    bugs = bugs_of(function, faults)
    library = ["pocketlib", "sklearn"]
    return Code(function, cases, hint, bugs, generator=generator, draws=100, forbidden=library)


# part1, question 3


def updates_to_fix(w, x, y, bug=""):
    row = np.array([1, *x])
    signed = y * (w @ row - w[0] * (bug == "bias"))
    signed = w @ row if bug == "label" else signed
    gain = row @ row - (bug == "constant")
    if signed > 0 and bug != "right":
        return 0
    if bug == "once":
        return 1
    return -(signed // gain) if bug == "zero" else -signed // gain + 1


FIX_BUGS = {
    "zero": ZERO_IS_RIGHT,
    "constant": ("the update leaves the bias alone", "The constant 1 is part of the row."),
    "bias": ("the score leaves out the bias", "Which entry of w is the bias?"),
    "label": ("the label is ignored", "When is a row of the negative class a mistake?"),
    "once": ("one update is assumed to be enough", "An update raises y·s by a fixed amount."),
    "right": ("a row that is already right gets a negative count", "How many does it need?"),
}


def fix_case(w, x, y):
    return {"w": np.array(w), "x": np.array(x), "y": y}


def draw_fix(rng, size):
    d = 1 + size // 5
    w, x = rng.integers(-3 * size, 3 * size + 1, d + 1), rng.integers(-3, 4, d)
    return fix_case(w, x, int(rng.choice([-1, 1])))


FIX_CASES = [
    fix_case([0, 0], [1], 1),
    fix_case([-3, -1], [1], 1),
    fix_case([4, 3], [1], -1),
    fix_case([9, 2], [1], 1),
    fix_case([-7, 1, -2], [1, 2], 1),
]


# part1, question 4


def settle(X, y, bug="", most=1000):
    rows = np.insert(X, 0, bug != "bias", axis=1)
    w = np.zeros(rows.shape[1], int)
    seen = set() if bug == "start" else {tuple(w)}
    for passes in islice(count(1), most):
        before, updates = tuple(w), 0
        for x, label in zip(rows, y, strict=True):
            if label * (w @ x) < 0 or (w @ x == 0 and bug != "zero"):
                w, updates = w + label * x, updates + 1
        if updates == 0 or (bug == "unchanged" and tuple(w) == before):
            return passes - (bug == "clean"), True
        if tuple(w) in seen or bug == "shared":
            return passes, False
        seen.add(tuple(w))
    return None


SETTLE_BUGS = {
    "zero": ZERO_IS_RIGHT,
    "bias": ("no bias", "X has no constant feature, so you must supply it."),
    "unchanged": (
        "a pass that ends where it began is taken for convergence",
        "Updates can cancel. Count them, as well as comparing the weights.",
    ),
    "start": ("the zero vector is not remembered", "With which weights did the first pass begin?"),
    "clean": ("the pass without updates is not counted", "That pass is how you know. Count it."),
    "shared": (
        "the remembered weights share the working vector's array",
        "`w += ...` changes every name for that array. Remember a copy, or a tuple.",
    ),
}


def settle_case(X, y):
    return {"X": np.array(X), "y": np.array(y)}


def draw_settle(rng, size):
    while True:
        n = 2 + size // 3
        X = rng.integers(-3, 4, (n, 1 + size // 8))
        case = settle_case(X, rng.choice([-1, 1], n))
        if settle(**case, most=10 * size):
            return case


SETTLE_CASES = [
    settle_case([[1], [-1]], [1, -1]),
    settle_case([[1], [1]], [1, -1]),
    settle_case([[1], [2]], [-1, 1]),
    settle_case([[0], [1], [2]], [1, -1, 1]),
    settle_case([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]),
    settle_case([[11], [12]], [-1, 1]),  # slow, so that giving up is not taken for a proof
]


# part1, question 5


def costly_pocket(X, y, cost, passes, bug=""):
    rows = np.insert(X, 0, 1, axis=1)
    prices = np.where(y == (1 if bug == "class" else -1), 1 if bug == "count" else cost, 1)

    def is_wrong(signed):
        return signed < 0 if bug == "zero" else signed <= 0

    w = best = np.zeros(rows.shape[1])
    lowest = prices[is_wrong(np.zeros(len(y)))].sum()
    for visit in range(passes * len(y)):
        i = visit % len(y)
        if is_wrong(y[i] * (w @ rows[i])):
            w = w + y[i] * rows[i] * (prices[i] if bug == "update" else 1)
        total = prices[is_wrong(y * (rows @ w))].sum()
        is_judged = bug != "pass" or i == len(y) - 1
        if is_judged and (total < lowest or (total == lowest and bug == "tie")):
            best, lowest = w, total
        if bug == "undo":
            w = best
    return w if bug == "last" else best


COSTLY_BUGS = {
    "zero": ZERO_IS_RIGHT,
    "count": ("the pocket counts mistakes and ignores the cost", "Where do you use `cost`?"),
    "class": ("the cost is charged to the wrong class", "Which label does good mail have?"),
    "update": ("the cost scales the update", "A keeper never changes where the walk goes."),
    "tie": ("swapping on a tie", "Of two vectors that cost the same, which one stays?"),
    "pass": ("the pocket looks only at the end of a pass", "The best vector may last one visit."),
    "undo": ("undoing updates that do not help", "The working vector always moves."),
    "last": (
        "the last vector is returned",
        "Does the pocket have an array of its own, or a second name for the working vector's?",
    ),
}


def costly_case(X, y, cost, passes):
    return {"X": np.array(X), "y": np.array(y), "cost": cost, "passes": passes}


def draw_costly(rng, size):
    n = 3 + size // 2
    X, y = rng.integers(-4, 5, (n, 1 + size // 7)), rng.choice([-1, 1], n)
    return costly_case(X, y, int(rng.integers(1, 6)), int(rng.integers(1, 5)))


COSTLY_CASES = [
    costly_case([[1], [-1]], [1, -1], 2, 1),
    costly_case([[1], [2], [3]], [1, -1, 1], 3, 1),
    costly_case([[1], [2], [3]], [-1, 1, -1], 3, 2),
    costly_case([[-2], [0], [1], [3]], [1, -1, 1, -1], 2, 2),
    costly_case([[2, 1], [0, 3], [-1, 1], [3, -2], [1, 1]], [1, 1, -1, -1, -1], 3, 3),
]

# part4, question 3


def different_lines(vectors, X, bug=""):
    scores = vectors[:, 1:] @ X.T + vectors[:, :1] * (bug != "bias")
    labels = np.where(scores >= 0 if bug == "zero" else scores > 0, 1, -1)
    mirrored = labels * labels[:, :1]
    told_by = {"scores": scores, "sign": np.sign(scores), "rows": labels.T, "mirror": mirrored}
    return len(np.unique(told_by.get(bug, labels), axis=0))


LINES_BUGS = {
    "zero": ("a score of 0 is labelled +1", "Which label does the question give it?"),
    "sign": ("a score of 0 is a third label", "What does np.sign make of 0?"),
    "bias": ("the score leaves out the bias", "Which entry of each vector is the bias?"),
    "scores": ("scores are compared, not labels", "Do w and 2w label any row differently?"),
    "rows": ("rows are counted, not vectors", "A labelling has one label for each row of X."),
    "mirror": ("opposite labellings are counted as one", "Do w and −w make the same mistakes?"),
}


def lines_case(vectors, X):
    return {"vectors": np.array(vectors), "X": np.array(X)}


def draw_lines(rng, size):
    d = 1 + size // 8
    return lines_case(rng.integers(-3, 4, (size, d + 1)), rng.integers(-3, 4, (1 + size // 3, d)))


LINES_CASES = [
    lines_case([[0, 1], [0, 2]], [[1]]),
    lines_case([[0, 1], [0, -1]], [[1]]),
    lines_case([[-1, 1], [-2, 1]], [[1]]),
    lines_case([[-1, 1], [0, 1], [2, -1]], [[1]]),
    lines_case([[-1, 2], [-3, 2], [1, 2], [-5, 2]], [[0], [1], [2]]),
    lines_case([[-1, 1], [0, 1]], [[1], [2], [3], [-1]]),
]


# part4, question 4


def forgetful(K, y, limit, passes, bug=""):
    memory = []
    for visit in range(passes * len(y)):
        i = visit % len(y)
        signed = y[i] * sum((1 if bug == "label" else y[j]) * K[j, i] for j in memory)
        if signed > 0 or (signed == 0 and bug == "zero") or (bug == "once" and i in memory):
            continue
        memory.append(i)
        if len(memory) > limit - (bug == "early") and bug not in ("never", "late"):
            memory.pop(-1 if bug == "newest" else 0)
    return memory[-limit:] if bug == "late" else memory


FORGETFUL_BUGS = {
    "zero": ZERO_IS_RIGHT,
    "label": ("the score leaves out the labels", "Which way should a negative row push a score?"),
    "once": ("a row is remembered at most once", "A second mistake on a row is a second update."),
    "early": ("the memory holds one row too few", "A memory of exactly `limit` rows is allowed."),
    "newest": ("the newest row is forgotten", "Which end of the list does `pop()` take?"),
    "never": ("nothing is forgotten", "Where do you use `limit`?"),
    "late": ("forgotten rows still count in the score", "Forget during the walk, not after it."),
}


def forgetful_case(X, y, limit, passes):
    X = np.reshape(X, (len(y), -1))
    return {"K": (1 + X @ X.T) ** 2, "y": np.array(y), "limit": limit, "passes": passes}


def draw_forgetful(rng, size):
    n = 2 + size // 2
    X, y = rng.integers(-3, 4, (n, 2)), rng.choice([-1, 1], n)
    return forgetful_case(X, y, int(rng.integers(1, n + 2)), int(rng.integers(1, 5)))


FORGETFUL_CASES = [
    forgetful_case([0, 1], [1, -1], 1, 1),
    forgetful_case([0, 1], [-1, 1], 3, 2),
    forgetful_case([-1, 0, 1], [1, -1, 1], 2, 2),
    forgetful_case([-1, 0, 1], [1, -1, 1], 1, 3),
    forgetful_case([-2, 0, 1, 2], [1, -1, -1, 1], 2, 3),
    forgetful_case([-1, 0, 1, 2], [1, -1, 1, -1], 3, 2),
]


# part4, question 5


def every_rival(X, y, classes, passes, bug=""):
    rows = np.insert(X, 0, bug != "bias", axis=1)
    W = np.zeros((classes, rows.shape[1]))
    for visit in range(passes * len(y)):
        x, own = rows[visit % len(y)], y[visit % len(y)]
        scores, others = W @ x, [c for c in range(classes) if c != own]
        if bug == "stale":
            for c in others:
                if W[c] @ x >= W[own] @ x:
                    W[c], W[own] = W[c] - x, W[own] + x
            continue
        rivals = [c for c in others if scores[c] >= scores[own] + (bug == "tie")]
        if rivals:
            rivals = {"best": [max(rivals, key=scores.__getitem__)], "all": others}.get(bug, rivals)
            W[rivals] -= x
            W[own] += x * (1 if bug == "once" else len(rivals))
    return W


RIVAL_BUGS = {
    "bias": ("the bias is never updated", "X has no constant feature, so you must supply it."),
    "tie": ("a tie is taken as a win", "Every score starts at 0. Does your first visit update?"),
    "best": ("only the strongest rival is lowered", "That is the lesson's joint update."),
    "all": ("every other class is lowered", "A class that scores less is no rival."),
    "once": ("the true class is raised only once", "Your vectors should always add up to zero."),
    "stale": ("scores change in the middle of a visit", "Find all the rivals before you update."),
}


def rival_case(X, y, classes, passes):
    return {"X": np.array(X), "y": np.array(y), "classes": classes, "passes": passes}


def draw_rival(rng, size):
    n, classes = 2 + size // 2, int(rng.integers(2, 6))
    X, y = rng.integers(-3, 4, (n, 1 + size // 7)), rng.integers(classes, size=n)
    return rival_case(X, y, classes, int(rng.integers(1, 4)))


RIVAL_CASES = [
    rival_case([[2]], [0], 2, 1),
    rival_case([[1]], [1], 3, 1),
    rival_case([[-2], [0], [2]], [0, 1, 2], 3, 1),
    rival_case([[-2], [0], [2]], [0, 1, 2], 3, 2),
    rival_case([[1, 0], [0, 1], [1, 1], [-1, 2]], [0, 1, 2, 3], 4, 2),
]

EXERCISES = {
    "updates-to-fix": coding(updates_to_fix, FIX_CASES, FIX_BUGS, draw_fix),
    "settle": coding(settle, SETTLE_CASES, SETTLE_BUGS, draw_settle),
    "costly-pocket": coding(costly_pocket, COSTLY_CASES, COSTLY_BUGS, draw_costly),
    "different-lines": coding(different_lines, LINES_CASES, LINES_BUGS, draw_lines),
    "forgetful": coding(forgetful, FORGETFUL_CASES, FORGETFUL_BUGS, draw_forgetful),
    "every-rival": coding(every_rival, RIVAL_CASES, RIVAL_BUGS, draw_rival),
}
