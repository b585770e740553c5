"""Decision trees that show their working.

    from splitsteps.engine import grow
    trace = grow(dataframe, algorithm="c4.5")
    trace.steps[1]

These names are the whole public interface, and programs written against them keep working:
`grow`, and the `Trace` that it returns (`steps`, `pruning_steps`, `check`, `predict`, `to_dict`,
`to_dot`); `ensemble`, and its `EnsembleTrace` (`steps`, `tree_steps`, `check`, `predict`,
`to_dict`); `evaluate`, and its `EvaluationTrace` (`steps`, `fold_steps`, `check`, `to_dict`);
`counts`, and its `CountsTrace` (`steps`, `check`, `to_dict`); `audit`, and its `AuditTrace`
(`steps`, `to_dict`); their `Step`s (`name`, `headline`); and `InputError`. The modules below are
there to be read, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .library.audit import AuditTrace as AuditTrace
    from .library.audit import audit as audit
    from .library.counts import CountsTrace as CountsTrace
    from .library.counts import counts as counts
    from .library.ensembles import EnsembleTrace as EnsembleTrace
    from .library.ensembles import ensemble as ensemble
    from .library.evaluation import EvaluationTrace as EvaluationTrace
    from .library.evaluation import evaluate as evaluate
    from .library.trace import Step as Step
    from .library.trace import Trace as Trace
    from .library.trace import grow as grow
    from .wording import InputError as InputError

# Each is loaded when it is first asked for, so that a command loads only what it uses.
_HOMES = {
    "AuditTrace": ".library.audit",
    "audit": ".library.audit",
    "CountsTrace": ".library.counts",
    "counts": ".library.counts",
    "EnsembleTrace": ".library.ensembles",
    "ensemble": ".library.ensembles",
    "EvaluationTrace": ".library.evaluation",
    "evaluate": ".library.evaluation",
    "Step": ".library.trace",
    "Trace": ".library.trace",
    "grow": ".library.trace",
    "InputError": ".wording",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]
