"""Decision trees that show their working.

    from splitsteps.engine import grow
    trace = grow(dataframe, algorithm="c4.5")
    trace.steps[1]

These four names are the whole public interface, and programs written against them keep working:
`grow`; the `Trace` that it returns (`steps`, `pruning_steps`, `predict`, `to_dict`, `to_dot`);
its `Step`s (`name`, `headline`); and `InputError`. The modules below are there to be read, and
may change.
"""

from .api import Step, Trace, grow
from .wording import InputError

__all__ = ["InputError", "Step", "Trace", "grow"]
