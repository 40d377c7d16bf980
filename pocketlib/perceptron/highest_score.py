"""What classifiers share that give one score for two classes, or else one for each class."""

from pocketlib._support.arrays import Data, Floats, Ints, Labels
from pocketlib._support.columns import Columns
from pocketlib._support.estimator import Classifier
from pocketlib._support.estimator_input import read_classes, read_queries
from pocketlib._support.labels import why_not_two_classes


class HighestScore(Classifier):
    """A classifier whose `_scores` has one column for two classes, or else one for each class."""

    columns_: Columns
    n_features_in_: int
    _takes_sparse = False

    def decision_function(self, X: Data) -> Floats:
        """Score each row: once for two classes, and otherwise once for each class."""
        scores = self._scores(read_queries(self, X, accept_sparse=self._takes_sparse))
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Data) -> Labels:
        """Label each row with the class that scores highest, or the first of those that tie."""
        scores = self._scores(read_queries(self, X, accept_sparse=self._takes_sparse))
        return self.classes_.take(
            scores.argmax(axis=1) if scores.shape[1] > 1 else scores[:, 0] > 0
        )

    def _scores(self, X: Floats) -> Floats:
        raise NotImplementedError

    def _read_labels(self, y: Data, n_rows: int) -> Ints:
        """Set `classes_`, sorted as scikit-learn's scorers expect, and number the labels."""
        self.classes_, codes = read_classes(y, n_rows)
        if len(self.classes_) == 1:
            raise ValueError(why_not_two_classes(self.classes_))
        return codes
