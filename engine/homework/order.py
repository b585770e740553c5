"""What the instructor asks for. The command and the app both say it in flags."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..ensembles.plan import EnsembleSettings
from ..library.options import (
    KINDS,
    SWITCH,
    default_settings,
    flags_of,
    options_of,
    read_one_of,
    read_switch,
    read_whole,
    with_options,
)
from ..practice import rounds, worksheet
from ..practice.draw import VALIDATION_ROWS, VERSION, Recipe
from ..spelling.lists import read_list
from ..tables.builtin import Builtin
from ..tables.reading import Reading
from ..tables.table import Table
from ..trees.algorithms import ALGORITHMS
from ..trees.pruning import method_of
from ..trees.settings import Settings
from ..wording import InputError, Voice

FORMATS = ("html", "docx", "moodle")
OWN_ALGORITHMS = tuple(name for name in ALGORITHMS if name != "j48")  # no one works J48 by hand
METHODS = tuple(rounds.QUANTITIES)
# The settings that mean the same on every variant's rows.
GROWING = (
    *("criterion", "split", "ordinal", "prefer", "max-depth", "max-leaves", "order"),
    *("min-gain", "min-weight", "min-cv"),
)
PRUNING = ("prune", "alpha", "fold-ties", "confidence", "significance")
PLANNING = ("method", "rounds", "learning-rate", "start")
MOST_VARIANTS = 200
FEWEST_OWN_ROWS, MOST_OWN_ROWS, MOST_ATTRIBUTES = 4, 60, 16
SAMPLED_SHARE = 0.8  # of a small table, so that its variants differ
ROUNDS, MOST_ROUNDS = 3, 6


@dataclass(frozen=True)
class Order:
    """`source` holds the flags that name and read the instructor's own table, if there is one."""

    seed: int
    variants: int
    request: Recipe
    settings: Settings
    plan: EnsembleSettings
    say: Voice
    algorithm_is_chosen: bool = False
    source: tuple[tuple[str, str], ...] = ()
    held_out: int = 0  # how many validation rows a sample has
    format: str = FORMATS[0]
    working: bool = True

    @property
    def options(self) -> dict[str, str]:
        """The flags under which a variant's table is worked."""
        named = {"algorithm": self.settings.algorithm, "book": self.settings.book}
        options = (
            named
            | options_of(self.settings, Settings())
            | options_of(self.plan, EnsembleSettings())
        )
        if self.plan.method and not self.algorithm_is_chosen:
            del options["algorithm"]
        return options

    def command(self, variants: int) -> str:
        """The one that makes the first so many variants again."""
        flags = {"generator": VERSION, "seed": self.seed, "variants": variants, **dict(self.source)}
        flags |= self.options | {"rows": self.request.rows}
        flags |= {"with": ",".join(sorted(self.request.features))} if self.request.features else {}
        flags |= {"format": self.format} if self.format != FORMATS[0] else {}
        flags |= {"lang": self.say.language, "out": "worksheets"}
        return command_line("worksheet", flags) + ("" if self.working else " --no-working")


def command_line(start: str, flags: Mapping[str, object]) -> str:
    """
    >>> command_line("trace", {"prefer": "a b", "fold-ties": "1", "header": "0", "drop": "色泽"})
    "splitsteps trace --prefer 'a b' --fold-ties --no-header --drop 色泽"
    """
    words = ["splitsteps", start]
    for flag, value in flags.items():
        if KINDS.get(flag) is SWITCH:
            words.append(f"--{flag}" if value == "1" else f"--no-{flag}")
        else:
            text = str(value)
            glue = "=" if text.startswith("-") else " "
            words.append(f"--{flag}{glue}{text if text.isalnum() else shlex.quote(text)}")
    return " ".join(words)


def order_of(
    flags: Mapping[str, str], say: Voice, table: Table | None = None, builtin: Builtin | None = None
) -> Order:
    """`table` is the one that the flag `table` names. Raises `InputError` with the cause."""
    given = {k: flags[k] for k in ("algorithm", "book", *GROWING, *PRUNING) if k in flags}
    settings = with_options(default_settings(builtin, given), given)
    plan = with_options(
        EnsembleSettings(), {flag: flags[flag] for flag in PLANNING if flag in flags}
    )
    features = frozenset(read_list(flags.get("with", "")))
    if plan != EnsembleSettings():
        plan = _checked_plan(plan, settings, features)
    if "pruning" in features and not settings.prune:
        settings = replace(settings, prune="ccp" if settings.algorithm == "regression" else "post")
    if method_of(settings).needs_validation:
        features |= {"pruning"}
    rows = read_whole("rows", flags.get("rows", str(Recipe.rows)))
    request = Recipe(settings.algorithm, rows, features, settings.book)
    order = Order(
        read_whole("seed", flags["seed"], 0, worksheet.MOST_SEED),
        read_whole("variants", flags.get("variants", "1"), 1, MOST_VARIANTS),
        request,
        settings,
        plan,
        Voice(say.language, settings.book),
        algorithm_is_chosen="algorithm" in given,
        format=read_one_of("format", flags.get("format", FORMATS[0]), FORMATS),
        working=not read_switch("no-working", flags.get("no-working", "0")),
    )
    if read_whole("generator", flags.get("generator", str(VERSION))) != VERSION:
        raise InputError("worksheet.newer")
    if table is not None:
        return _on_own_table(order, flags, table)
    if of_a_table := [f"--{flag}" for flag in (*flags_of(Reading), "ordinal") if flag in flags]:
        raise InputError("worksheet.needs-table", names=of_a_table)
    if plan.method == "boosting":
        raise InputError("worksheet.boosting-needs-table")
    worksheet.check_request(request)
    return order


def _checked_plan(
    plan: EnsembleSettings, settings: Settings, features: frozenset[str]
) -> EnsembleSettings:
    if plan.method not in METHODS:
        raise InputError("worksheet.which-method", names=METHODS)
    if settings.prune or features - {"numeric"}:
        raise InputError("worksheet.not-for-ensembles")
    least = 2 if plan.method == "boosting" else 1  # its first residuals are only the targets
    number = read_whole("rounds", str(plan.rounds or ROUNDS), least, MOST_ROUNDS)
    return replace(plan, rounds=number)


def _on_own_table(order: Order, flags: Mapping[str, str], table: Table) -> Order:
    request = order.request
    read_one_of("algorithm", request.algorithm, OWN_ALGORITHMS)
    for feature in sorted(request.features):
        read_one_of("with", feature, worksheet.FEATURES)
    if len(table.attributes) > MOST_ATTRIBUTES:
        raise InputError("worksheet.too-wide", n=len(table.attributes), most=MOST_ATTRIBUTES)
    held_out = min(VALIDATION_ROWS, len(table) // 3) if "pruning" in request.features else 0
    if (spare := len(table) - held_out) < FEWEST_OWN_ROWS:
        raise InputError("worksheet.too-short", least=FEWEST_OWN_ROWS, n=spare)
    rows = max(FEWEST_OWN_ROWS, min(Recipe.rows, round(SAMPLED_SHARE * spare)))
    rows = read_whole(
        "rows", flags.get("rows", str(rows)), FEWEST_OWN_ROWS, min(spare, MOST_OWN_ROWS)
    )
    original = read_switch("original", flags.get("original", "0"))
    source = {"table": flags["table"], **options_of(with_options(Reading(), flags), Reading())}
    return replace(
        order,
        request=replace(request, rows=rows),
        say=replace(order.say, original=original),
        source=tuple((source | ({"original": "1"} if original else {})).items()),
        held_out=held_out,
    )
