"""A fitted tree in words, for its printed rules and for its pictures."""

from typing import Any

from pocketlib._support.estimator_input import require_fitted

MOST_INDENTS = 20  # or the text of a deep tree would be nearly all margin


class TreeWords:
    """Names the questions, answers and verdicts of a fitted `TreeClassifier`."""

    def __init__(self, model: Any) -> None:
        require_fitted(model)
        if not hasattr(model, "tree_"):
            raise ValueError(f"This needs a fitted TreeClassifier, not a {type(model).__name__}.")
        self.tree, self._categories = model.tree_, model.categories_
        self.features = model.columns_.feature_names(model.n_features_in_)
        self.classes = [str(name) for name in model.classes_.tolist()]

    def question(self, node: int) -> str:
        """Return the column that a node asks about."""
        return self.features[self.tree.feature[node]]

    def answer(self, node: int) -> str:
        """Return the answer to its parent's question that leads to a node."""
        parent, answer = self.tree.parent[node], self.tree.answer[node]
        if values := self._categories.get(self.tree.feature[parent]):
            return f"= {values[answer]}"
        sign = ">" if answer else "≤"
        return f"{sign} {_short(self.tree.threshold[parent], self.tree.gap[parent])}"

    def verdict(self, node: int) -> str:
        """Return what a node predicts, and how many of its training rows agree."""
        counts = self.tree.counts[node]
        return f"{self.classes[counts.argmax()]} ({counts.max():,} of {counts.sum():,})"

    def rules(self, max_depth: float) -> str:
        """Return one line for each branch, indented by depth."""
        tree, lines = self.tree, []
        waiting = list(tree.children(0))[::-1]
        while waiting:
            node = waiting.pop()
            depth = int(tree.depth[node])
            margin = "|   " * min(depth - 1, MOST_INDENTS) + f"[{depth}] " * (depth > MOST_INDENTS)
            line = f"{margin}{self.question(tree.parent[node])} {self.answer(node)}"
            if tree.feature[node] < 0:
                line += f": {self.verdict(node)}"
            elif depth == max_depth:
                line += f": … mostly {self.verdict(node)}"
            else:
                waiting += tree.children(node)[::-1]
            lines.append(line)
        return "\n".join(lines) or f"always {self.verdict(0)}"


def _short(threshold: float, gap: float) -> str:
    """Round a threshold, but never so far that a training row would change sides."""
    roundings = (float(f"{threshold:.{digits}g}") for digits in range(4, 18))
    rounded = next(value for value in roundings if abs(value - threshold) <= gap / 4)
    return repr(rounded + 0).removesuffix(".0")
