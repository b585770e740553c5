"""What the pool's processes have loaded before their job comes."""

from importlib import import_module

from engine.tables.document import read
from engine.tables.reading import Reading
from engine.wording import catalogue

# Each process does one job, and would otherwise import these for it.
JOBS = (
    "ui.state.worker",
    "ui.shell.exports",
    "ui.homework.marking",
    "ui.homework.worksheets",
    "ui.predict.evaluation",
    "engine.render.office.powerpoint",
    "engine.render.office.word",
)
for name in JOBS:
    import_module(name)
catalogue()
# The readers load their libraries on first use.
read("", "天气,去\n晴,是\n雨,否".encode(), Reading())
