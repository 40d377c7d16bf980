"""Which scene plays which kind of history."""

from typing import Any

import pocketlib as pl
from pocketlib.perceptron.joint import JointExamples
from pocketlib.perceptron.run import Run
from pocketlib.viz.scenes.joint import JointScene
from pocketlib.viz.scenes.scene import Scene
from pocketlib.viz.scenes.walk import WalkScene


def scene_of(subject: Any, **options: Any) -> Scene:
    """Return the scene for a run, or for a fitted estimator that keeps a history."""
    subject = history_of(subject)
    if isinstance(subject, Scene):
        return subject
    if isinstance(subject, Run):
        joint = isinstance(subject.examples, JointExamples)
        return (JointScene if joint else WalkScene)(subject, **options)
    for kind, scene in _scenes_of_estimators().items():
        if isinstance(subject, kind):
            return scene(subject, **options)
    raise ValueError(
        f"This {type(subject).__name__} has no history to play. Pass the result of pla, pocket "
        "or greedy, or a fitted estimator that learns step by step."
    )


def history_of(subject: Any) -> Any:
    """Return the run inside a perceptron or pocket estimator, and anything else as it is."""
    if not hasattr(type(subject), "runs_"):
        return subject
    if len(subject.runs_) > 1:
        raise ValueError("This model has one run for each class. Pass one, such as model.runs_[0].")
    return subject.runs_[0]


def _scenes_of_estimators() -> dict[type, Any]:
    # Imported here, so that animating a run does not load scikit-learn.
    from pocketlib.viz.scenes.bending import KernelScene, TowerScene
    from pocketlib.viz.scenes.kmeans import KMeansScene
    from pocketlib.viz.scenes.logistic import LogisticScene
    from pocketlib.viz.scenes.tree import TreeScene

    return {
        pl.LogisticClassifier: LogisticScene,
        pl.TreeClassifier: TreeScene,
        pl.KernelPerceptron: KernelScene,
        pl.TowerClassifier: TowerScene,
        pl.KMeans: KMeansScene,
        pl.BisectingKMeans: KMeansScene,
    }
