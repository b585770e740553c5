"""An assessment as JSON. docs/evaluation.md describes each field."""

from typing import Any

from .assessment import Assessment, Predicted

FORMAT_VERSION = 1


def assessment_json(assessment: Assessment) -> dict[str, Any]:
    table, tested = assessment.table, assessment.tested
    classes = list(table.classes) if tested.is_classes else []
    names = (column.name for column in table.attributes)
    found = {
        "format": FORMAT_VERSION,
        "tested_by": assessment.design.way,
        "classes": classes,
        "positive": classes[table.positive] if classes else None,
        "predictions": {
            table.ids[row]: classes[int(prediction)] if classes else prediction
            for row, prediction in tested.by_row().items()
        },
        **assessment.scores.json(),
        "folds": [_fold(assessment.in_fold(fold)) for fold in range(assessment.design.k)],
        "importance": dict(zip(names, assessment.importance.tolist(), strict=True)),
    }
    if assessment.curve:
        found["curve"] = [point._asdict() for point in assessment.curve]
    return found


def _fold(own: Predicted) -> dict[str, Any]:
    ids = [own.sample.table.ids[row] for row in own.sample.rows.tolist()]
    return {"rows": ids, "accuracy" if own.is_classes else "mse": own.scores.score}
