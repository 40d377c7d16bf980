"""Read the caller's labels, and map two classes to -1 and +1."""

from typing import Any

import numpy as np

from pocketlib._support.arrays import Data, Floats, Ints, Labels

SIGNS = {"-": -1, "−": -1, "+": 1}


def as_signs(y: Data, n_rows: int) -> tuple[Labels, Floats]:
    """Return the class that stands for -1 and the one for +1, and the sign of each row.

    The label that sorts last is +1, unless text shows its own sign. Labels that are all +1 or
    all -1 need no second class to say which they are.

    >>> classes, signs = as_signs(["spam", "ham", "spam"], 3)
    >>> classes.tolist(), signs.tolist()
    (['ham', 'spam'], [1.0, -1.0, 1.0])
    """
    labels = _as_flat_array(y)
    require_one_label_per_row(labels, n_rows)
    refuse_missing_labels(labels)
    # Two comparisons find two classes; sorting all the labels would cost far more.
    like_first = labels == labels[:1]
    other = like_first.argmin()
    if like_first[other]:
        classes = _classes_of_a_lone_sign(labels[:1])
        return classes, np.where(labels == classes[1], 1.0, -1.0)
    if np.count_nonzero(like_first != (labels == labels[other : other + 1])) != n_rows:
        raise ValueError(why_not_two_classes(labels))
    classes = labels.take((0, other))
    try:
        if _rank(classes[0]) < _rank(classes[1]):
            return classes, like_first * -2.0 + 1
    except TypeError:
        raise ValueError(
            f"The labels {classes.tolist()} cannot be sorted. Use two numbers or two words."
        ) from None
    return classes[::-1], like_first * 2.0 - 1


def places_among(classes: Labels, y: Data, n_rows: int) -> Ints:
    """Return the position of each new label among the classes that a model already has."""
    labels = _as_flat_array(y)
    require_one_label_per_row(labels, n_rows)
    refuse_missing_labels(labels)
    known = {label: place for place, label in enumerate(classes.tolist())}
    places = np.array([known.get(label, -1) for label in labels.tolist()])
    if places.min() < 0:
        raise ValueError(
            f"y has {labels.tolist()[places.argmin()]!r} at row {places.argmin()}, but the "
            f"training labels were {classes.tolist()!r:.200}. Label the new rows in the same way."
        )
    return places


def _rank(label: Any) -> Any:
    """Return what to sort a label by. As plain text, "+1" would come before "-1"."""
    return (SIGNS.get(label[:1], 0), label) if isinstance(label, str) else label


def _classes_of_a_lone_sign(lone: Labels) -> Labels:
    [label] = lone.tolist()
    if label in ("-1", "+1"):
        return np.array(["-1", "+1"])
    if label in (-1, 1) and label is not True:
        return np.array([-1, 1], type(label))
    raise ValueError(why_not_two_classes(lone))


def require_one_label_per_row(labels: Labels, n_rows: int) -> None:
    """Refuse labels that cannot be paired with the rows."""
    if len(labels) != n_rows:
        raise ValueError(
            f"X has {n_rows} rows but y has {len(labels)} labels: their lengths differ. "
            "Give one label for each row."
        )


def refuse_missing_labels(labels: Labels) -> None:
    """Refuse NaN, None and infinity, which would otherwise pass for classes."""
    if labels.dtype.kind == "f":
        missing = ~np.isfinite(labels)
    elif labels.dtype.kind == "O":
        import pandas as pd

        missing = pd.isna(labels)
    else:
        return
    if missing.any():
        row = missing.argmax()
        shown = "NaN" if str(labels[row]) == "nan" else labels[row]
        raise ValueError(f"y has a missing label ({shown}) at row {row}. Label or drop that row.")


def label_array(y: Data) -> Labels:
    """Return labels as an array in which a missing one is still missing."""
    try:
        labels = np.asarray(y)
    except ValueError:
        raise ValueError("y must be a flat list, with one label for each row of X.") from None
    if isinstance(y, np.ma.MaskedArray) and np.ma.is_masked(y):
        labels = np.where(np.ma.getmaskarray(y), np.array(None), labels)
    elif labels.dtype.kind == "U" and isinstance(y, list | tuple) and set(map(type, y)) != {str}:
        labels = np.array(y, dtype=object)  # or NumPy would turn a NaN among words into "nan"
    return labels


def _as_flat_array(y: Data) -> Labels:
    labels = label_array(y)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(
            f"y must be a flat list, with one label for each row of X, "
            f"but its shape is {labels.shape}."
        )
    return labels


def why_not_two_classes(labels: Labels) -> str:
    """Say what is wrong with labels of one class, or of more than two."""
    values = list(dict.fromkeys(labels.tolist()))
    if len(values) == 1:
        return f"y has only one class, {values[0]!r}. A line needs examples of two classes."
    shown = ", ".join(map(repr, values[:5])) + ", ..." * (len(values) > 5)
    if any(isinstance(value, float) and not value.is_integer() for value in values):
        return (
            f"y has {len(values)} different values ({shown}), which look like continuous "
            "measurements, not two classes. Make classes first, for example with y > threshold."
        )
    return (
        f"y has {len(values)} classes ({shown}), but a line separates exactly two. "
        "Keep the rows of two classes, or use PocketClassifier, which takes any number."
    )
