"""What the steps of growing add where missing values are filled in."""

import numpy as np

from ...steps.blocks import Note
from ..scene import Scene
from ..telling.working import Working


def on_filling(scene: Scene, working: Working) -> list[Note]:
    test, sample, fill = working.split.test, working.rows.sample, scene.tree.settings.fill
    missing = np.isnan(sample.values(test.attributes[0]))
    if fill is None or not missing.any():
        return []
    column = scene.table.attributes[test.attribute]
    pairs = zip(sample.rows[missing].tolist(), test.values(sample)[missing].tolist(), strict=True)
    fills = [f"{scene.table.ids[row]} → {column.shown(value)}" for row, value in pairs]
    key = f"grow.filled-{fill}" + "-mean" * column.is_numeric
    return [Note(scene.say(key, name=column.name, fills=fills))]
