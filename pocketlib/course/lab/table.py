"""From a file and a student's choices to the rows that the lab learns from."""

from typing import Any

import pandas as pd
from sklearn.model_selection import train_test_split

from pocketlib.course.lab import kinds, recipe
from pocketlib.course.lab.kinds import AS_TYPED, CATEGORIES, DATES, LEFT_OUT, WORDS, Use
from pocketlib.tables.advice import looks_like_classes
from pocketlib.tables.gaps import places
from pocketlib.tables.layout import LABEL_NAMES
from pocketlib.tables.naming import find
from pocketlib.tables.spelling import folded, listed
from pocketlib.tables.table_file import Settings, TableFile
from pocketlib.tables.values import holds_numbers, tidied

# A class needs a row for the test, and enough besides to cross-validate.
FEWEST_IN_CLASS, FEWEST_ROWS, MOST_CLASSES = 4, 12, 30
TEST_SHARE = 0.25


def settings_in(choices: dict[str, Any]) -> Settings:
    """Pick out the choices that say how the file is read."""
    return Settings(*map(choices.get, Settings._fields))


def refuse_gaps(bad: pd.DataFrame, file: TableFile, names: dict[Any, str]) -> None:
    """Name the first gaps, if there are any. `names` gives the file's name for each column."""
    if bad.to_numpy().any():
        cells = {name: file.grid.column(names[name], as_text=False) for name in bad}
        raise ValueError(
            f"Some values cannot be used: {places(bad, cells)}. Correct the file, or make another "
            "choice for “at a gap”."
        )


class Table:
    """`read` fills this in step by step, so that after a refusal the form can offer the way out."""

    def __init__(self, choices: dict[str, Any]) -> None:
        self._choices = choices
        self.target: str | None = None
        self.names: list[str] = []
        self.uses: dict[str, Use] = {}
        self.counts: dict[str, int] = {}  # of every class, by its name as text
        self.classes: list[str] = []
        self.notes: list[str] = []

    def read(self, data: bytes) -> None:
        """Set `X` and `y`, whose index is line numbers, and the lines to `train` and `test` on."""
        chosen, target = self._choices.get("columns", {}), self._choices.get("target")
        words = [name for name, kind in chosen.items() if kind != kinds.NUMBER]
        self.file = TableFile(data, settings_in(self._choices), None, [target], words)
        self.names, self.notes = self.file.names, self.file.notes
        found = {name: kinds.as_found(self.file, name) for name in self.names}
        self.target = self._guess(found) if target is None else find("target", target, self.names)
        chosen = self._by_name(chosen)
        self.exact_labels = chosen.get(self.target) == AS_TYPED
        exact = {self.target} if self.exact_labels else set()
        labels = self.file.read({}, self.target, exact)[0][self.target]
        self._decide_uses(found, labels, chosen)
        self.n_rows, labels = len(labels), self._in_chosen_classes(labels)
        columns = self._usable_rows(self._columns().loc[labels.index])
        self.y = pd.Series(
            tidied(labels[columns.index]).to_numpy(), columns.index, name=self.target
        )
        _require_enough(self.y)
        self.train, self.test = train_test_split(
            self.y.index, test_size=TEST_SHARE, stratify=self.y, random_state=0
        )
        self.X = pd.concat([self._features(columns[name]) for name in columns], axis=1)

    def _guess(self, found: dict[str, pd.Series]) -> str:
        fit = [name for name in self.names if _could_be_classes(found[name])] or self.names
        named = [name for name in fit if folded(name) in LABEL_NAMES]
        self.notes.insert(0, "The target is a guess. Check it in the form.")
        return (named or fit)[-1]

    def _by_name(self, chosen: dict[str, str]) -> dict[str, str]:
        """Match the choices to this file's columns, which may have changed since they were made."""
        loosely = {folded(name): kind for name, kind in chosen.items() if name not in self.names}
        present = set(map(folded, self.names))
        if absent := [repr(n) for n in chosen if chosen[n] and folded(n) not in present]:
            self.notes.append(f"There is a choice for {listed(absent)}, but no such column.")
        matched = {name: chosen.get(name, loosely.get(folded(name))) for name in self.names}
        return {name: kind for name, kind in matched.items() if kind in kinds.KINDS and kind}

    def _decide_uses(self, found: dict[str, Any], labels: Any, chosen: dict[str, str]) -> None:
        features = [name for name in self.names if name != self.target]
        uses = {name: kinds.suggested(self.file, name, found[name], labels) for name in features}
        if all(use.kind == LEFT_OUT for use in uses.values()):
            uses |= {n: Use(WORDS) for n, use in uses.items() if use.why == kinds.FREE_TEXT}
        for name, use in uses.items():
            kind = chosen.get(name, use.kind)
            self.uses[name] = use if kind == use.kind else Use(kind, "your choice")

    def _in_chosen_classes(self, labels: pd.Series) -> pd.Series:
        labels = tidied(labels[self._keep(labels.notna(), "with no label")])
        if not _could_be_classes(labels):
            raise ValueError(
                f"The column {self.target!r} does not hold two or more classes of at least "
                f"{FEWEST_IN_CLASS} rows each. Choose another target."
            )
        self.counts = {str(c): n for c, n in labels.value_counts().sort_index().items()}
        usable = [name for name, count in self.counts.items() if count >= FEWEST_IN_CLASS]
        wanted = self._choices.get("classes", {}).get(self.target, usable)
        self.classes = [name for name in self.counts if name in wanted]
        others = listed([repr(name) for name in self.counts if name not in wanted])
        why = f"whose class is not ticked ({others})"
        return labels[self._keep(labels.astype(str).isin(self.classes), why)]

    def _columns(self) -> pd.DataFrame:
        used = {name: use.kind for name, use in self.uses.items() if use.kind != LEFT_OUT}
        if not used:
            raise ValueError("Every column is left out. Under “Columns”, use at least one.")
        read = {name: kinds.read_column(self.file, name, used[name], self.notes) for name in used}
        self.file.habits |= {
            "units": {name: unit for name, (_, unit) in read.items() if unit},
            "exact": [n for n in used if used[n] == AS_TYPED] + self.file.habits["exact"],
            "dates": {name: kind for name, kind in used.items() if kind in DATES},
            "words": {},
        }
        return pd.DataFrame({name: column for name, (column, _) in read.items()})

    def _usable_rows(self, columns: pd.DataFrame) -> pd.DataFrame:
        bad, rule = columns.isna(), self._choices.get("missing", "fill")
        if rule == "refuse":
            refuse_gaps(bad, self.file, {name: name for name in columns})
        if rule == "drop":
            return columns[self._keep(~bad.any(axis=1), "with a gap")]
        return columns[self._keep(~bad.all(axis=1), "with no value for any feature")]

    def _keep(self, kept: pd.Series, why_not: str) -> pd.Series:
        if lost := kept.index[~kept].tolist():
            s = "s" * (len(lost) > 1)
            self.notes.append(f"Dropped {len(lost):,} row{s} {why_not}: line{s} {listed(lost)}.")
        return kept

    def _features(self, column: pd.Series) -> pd.Series | pd.DataFrame:
        name, training = column.name, column.loc[self.train]
        kind = self.uses[name].kind
        if kind == WORDS:
            if not (words := recipe.common_words(training)):
                raise ValueError(f"No word recurs in {name!r}. Make another choice for it.")
            self.file.habits["words"][name] = words
            self.notes.append(f"{name!r} became a 0/1 column for each of {len(words)} words.")
            return recipe.word_columns(column, words)
        if training.isna().all():
            raise ValueError(f"No training row has a value of {name!r} that is read as “{kind}”.")
        if kind in (CATEGORIES, AS_TYPED):
            training = recipe.common_levels(training)
        feature = recipe.conformed(column, training)
        self._note_changes(column, feature, training)
        return feature

    def _note_changes(self, column: pd.Series, feature: pd.Series, training: pd.Series) -> None:
        name, gaps = column.name, column.isna()
        if gaps.any():
            value, cells = feature[gaps].iloc[0], self.file.grid.column(name, as_text=False)
            how = f"{value:g}, the training median" if holds_numbers(feature) else repr(value)
            typed = cells[gaps.index[gaps]].dropna().astype(str).str.strip().unique()
            examples = listed([repr(cell[:30]) for cell in typed], 3)
            such = f" (typed as {examples})" if len(typed) else ""
            count = f"{gaps.sum():,} gap{'s' * int(gaps.sum() > 1)}"
            self.notes.append(f"Filled {count} in {name!r}{such} with {how}.")
        if not holds_numbers(feature) and (rare := int((~gaps & ~column.isin(training)).sum())):
            self.notes.append(
                f"In {rare:,} of the rows, {name!r} has a value that is rare or absent in the "
                f"training rows. It counts as {recipe.stand_in(training)!r}."
            )


def _could_be_classes(column: pd.Series) -> bool:
    counts = column.value_counts()
    return (counts >= FEWEST_IN_CLASS).sum() >= 2 and looks_like_classes(tidied(column.dropna()))


def _require_enough(y: pd.Series) -> None:
    counts = y.value_counts()
    if not 2 <= len(counts) <= MOST_CLASSES:
        raise ValueError(
            f"The rows have {len(counts)} of the classes. Tick from 2 to {MOST_CLASSES} classes, "
            "or choose another target."
        )
    if counts.min() < FEWEST_IN_CLASS or len(y) < FEWEST_ROWS:
        raise ValueError(
            f"Testing needs {FEWEST_ROWS} rows, and {FEWEST_IN_CLASS} of each class. There are "
            f"{len(y)}, and {counts.min()} of {counts.index.tolist()[-1]!r}. Change the classes, "
            "fill the gaps instead of dropping their rows, or add rows."
        )
