"""What the pool's processes have loaded before their job comes."""

from importlib import import_module

from engine.tables.document import read
from engine.tables.reading import Reading
from engine.wording import catalogue

for name in ("ui.state.worker", "ui.state.work", "engine.render.handout"):
    import_module(name)
catalogue()
read(
    "", "天气,去\n晴,是\n雨,否".encode(), Reading()
)  # the readers load their libraries on first use
