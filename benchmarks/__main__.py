"""python -m benchmarks [grower] [command] [text] [presses] [classes] [upload] [worksheets]"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for its way of starting the app

from . import classroom, growing, stepping, worksheets

BENCHMARKS = {
    "grower": growing.grower,
    "command": growing.command,
    "text": growing.wide_text,
    "presses": stepping.presses,
    "classes": classroom.classes,
    "upload": classroom.beside_an_upload,
    "worksheets": worksheets.sixty,
}

for name in sys.argv[1:] or BENCHMARKS:
    for what, found in BENCHMARKS[name]():
        print(f"| {what} | {found} |", flush=True)
