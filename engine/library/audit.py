"""Checking a tree, as a notebook sees it."""

import inspect
import warnings
from collections.abc import Sequence
from os import PathLike
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike

from ..lessons.comparing.audit import Auditing
from ..trees.given.audit import Audit
from ..wording import InputError
from .request import OF_A_TREE, Request
from .trace import Step, Steps, TreeSource, signature_of, sketch_from, source_and_options


def audit_of(request: Request) -> Audit:
    if request.sketch is None:
        raise InputError("given.needs-tree")
    return Audit(request.sketch, request.document.table, request.settings)


class AuditTrace:
    """What `audit` finds. It displays as the verdict, with the two trees."""

    def __init__(self, request: Request) -> None:
        self._audit, self._say = audit_of(request), request.say

    @property
    def steps(self) -> Sequence[Step]:
        """The verdict, and then the working at each node that differs from ours."""
        return Steps(Auditing(self._audit), self._say)

    def to_dict(self) -> dict[str, Any]:
        """As `splitsteps audit --format json`."""
        return self._audit.json()

    def __repr__(self) -> str:
        return repr(self.steps[0])

    def _repr_html_(self) -> str:
        return self.steps[0]._repr_html_()


def audit(
    data: pd.DataFrame | ArrayLike | str | PathLike[str],
    y: ArrayLike | None = None,
    *,
    tree: TreeSource | None = None,
    **keywords: Any,
) -> AuditTrace:
    """Check a tree against its table, node by node. `tree` is a path, its text, or a dictionary.

    The table and the keywords are those of `grow`, and say which tree is the right one.

    >>> mine = {"有工作": {"是": "是", "否": {"有自己的房子": {"是": "是", "否": "否"}}}}
    >>> audit("loan", tree=mine).to_dict()["nodes"][0]["verdict"]
    'lower'
    """
    inspect.signature(audit).bind(data, y, **keywords)
    source, options = source_and_options(data, y, keywords)
    sketch = None if tree is None else sketch_from(tree)
    return AuditTrace(
        Request(source, options, lambda text: warnings.warn(text, stacklevel=5), sketch)
    )


vars(audit)["__signature__"] = signature_of(*OF_A_TREE, or_tree=True)
