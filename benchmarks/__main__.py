"""python -m benchmarks [NAME ...]"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for its way of starting the app

from . import (
    audits,
    classroom,
    commands,
    ensembles,
    evaluating,
    exports,
    growing,
    reading,
    stepping,
    worksheets,
)

BENCHMARKS = {
    "grower": growing.grower,
    "readers": reading.readers,
    "lines": growing.lines,
    "audit": audits.audits,
    "adaboost": ensembles.adaboost,
    "boosting": ensembles.boosting,
    "folds": evaluating.folds,
    "command": growing.command,
    "text": growing.wide_text,
    "slides": exports.powerpoint,
    "exports": exports.growth,
    "presses": stepping.presses,
    "classes": classroom.classes,
    "powerpoint": classroom.beside_exports,
    "upload": classroom.beside_an_upload,
    "help": commands.start,
    "json": commands.large_json,
    "worksheets": worksheets.sixty,
    "marking": worksheets.marking,
}

for name in sys.argv[1:] or BENCHMARKS:
    for what, found in BENCHMARKS[name]():
        print(f"| {what} | {found} |", flush=True)
