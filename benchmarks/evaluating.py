"""Cross-validation, against scikit-learn's in the same run."""

from collections.abc import Iterator
from functools import partial

from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

from engine import evaluate
from engine.evaluation.assessment import assess
from engine.evaluation.models import Learner
from engine.evaluation.settings import EvaluationSettings
from engine.tables.document import read
from engine.tables.reading import Reading
from engine.trees.settings import Settings

from .growing import against, best_times
from .tables import noisy_table


def folds() -> Iterator[tuple[str, str]]:
    data = noisy_table(10_000)
    table = read("", data.to_csv(index=False).encode(), Reading()).table
    x = data.drop(columns="y").apply(lambda c: c.factorize()[0] if c.name[0] == "c" else c)
    model = DecisionTreeClassifier(criterion="entropy", max_depth=6)
    scores, whole, theirs = best_times(
        lambda: assess(table, Learner(Settings(max_depth=6)), EvaluationSettings(folds=10)).scores,
        lambda: evaluate(data, folds=10, max_depth=6).to_dict(),
        partial(cross_val_score, model, x.to_numpy("float32"), data["y"].factorize()[0], cv=10),
    )
    yield "Ten folds, 10,000 rows, depth 6", against(scores, theirs)
    yield "The same by `evaluate`, from a DataFrame to JSON with importance", against(whole, theirs)
