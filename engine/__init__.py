"""Decision trees that show their working.

    from splitsteps.engine import grow
    trace = grow(dataframe, algorithm="c4.5")
    trace.steps[1]

These names are the whole public interface, and programs written against them keep working:
`grow`, and the `Trace` that it returns (`steps`, `pruning_steps`, `check`, `predict`, `to_dict`,
`to_dot`); `ensemble`, and its `EnsembleTrace` (`steps`, `tree_steps`, `check`, `predict`,
`to_dict`); their `Step`s (`name`, `headline`); and `InputError`. The modules below are there to be
read, and may change.
"""

from .library.ensembles import EnsembleTrace, ensemble
from .library.trace import Step, Trace, grow
from .wording import InputError

__all__ = ["EnsembleTrace", "InputError", "Step", "Trace", "ensemble", "grow"]
