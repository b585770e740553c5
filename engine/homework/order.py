"""What the instructor asks for. The command and the app both say it in flags."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from ..ensembles import ENSEMBLES
from ..ensembles.settings import EnsembleSettings
from ..practice import worksheet
from ..practice.draw import VALIDATION_ROWS, VERSION, Recipe
from ..settings.kinds import SWITCH, read_one_of, read_switch, read_whole
from ..settings.setting import DECLARED
from ..spelling.lists import read_list
from ..tables.builtin import Builtin
from ..tables.reading import Reading
from ..tables.table import Table
from ..trees.algorithms import ALGORITHMS, settings_from
from ..trees.pruning import method_of
from ..trees.settings import Settings, Stage
from ..wording import InputError, Voice

FORMATS = ("html", "docx", "moodle")
OWN_ALGORITHMS = tuple(name for name, algorithm in ALGORITHMS.items() if algorithm.by_hand)
METHODS = ("adaboost", "boosting")
MOST_VARIANTS = 200
FEWEST_OWN_ROWS, MOST_OWN_ROWS, MOST_ATTRIBUTES = 4, 60, 16
SAMPLED_SHARE = 0.8  # of a small table, so that its variants differ
MOST_ROUNDS = 6
PAPER_FILE = "paper.toml"

Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # `map`, or a pool's


def on_paper(*stages: Stage) -> list[str]:
    """The settings of a tree that mean the same on every variant's rows."""
    return [flag for flag, setting in Settings.of_stage(*stages).items() if setting.on_paper]


def of_rounds() -> list[str]:
    """A sheet of boosting asks for the residuals of squared loss."""
    taken = (flag for name in METHODS for flag in ENSEMBLES[name].takes() if flag != "loss")
    return ["method", *dict.fromkeys(taken)]


@dataclass(frozen=True)
class Order:
    """One question, of which each student gets a variant.

    `source` holds the flags that name and read the instructor's own `table`, if there is one.
    """

    kind: str
    seed: int
    request: Recipe
    settings: Settings
    of_ensemble: EnsembleSettings
    say: Voice
    table: Table | None = None
    source: tuple[tuple[str, str], ...] = ()
    held_out: int = 0  # how many validation rows a sample has
    points: Fraction | None = None  # in a paper; otherwise each answer is worth one

    @property
    def options(self) -> dict[str, str]:
        """The flags under which a variant's table is worked."""
        named = {"algorithm": self.settings.algorithm, "book": self.settings.book}
        options = named | self.settings.options | self.of_ensemble.options
        if self.of_ensemble.method and "algorithm" not in self.settings.options:
            del options["algorithm"]
        return options

    @property
    def flags(self) -> dict[str, object]:
        """Those that ask for it."""
        flags = {**dict(self.source), **self.options, "rows": self.request.rows}
        features = ",".join(sorted(self.request.features))
        return flags | ({"with": features} if features else {})


@dataclass(frozen=True)
class Homework:
    """A worksheet is one order. A `paper`, as its file says it, has one for each question."""

    orders: tuple[Order, ...]
    seed: int
    variants: int
    say: Voice
    format: str = FORMATS[0]
    working: bool = True
    title: str = ""
    paper: str = ""

    def command(self, variants: int) -> str:
        """The one that makes the first so many variants again."""
        flags: dict[str, object] = {"generator": VERSION, "seed": self.seed, "variants": variants}
        flags |= {"paper": PAPER_FILE} if self.paper else self.orders[0].flags
        flags |= {"format": self.format} if self.format != FORMATS[0] else {}
        flags |= {"lang": self.say.language, "out": "worksheets"}
        return command_line("worksheet", flags) + ("" if self.working else " --no-working")


def homework_of(flags: Mapping[str, str], orders: Sequence[Order]) -> Homework:
    if read_whole("generator", flags.get("generator", str(VERSION))) != VERSION:
        raise InputError("worksheet.newer")
    return Homework(
        tuple(orders),
        seed_in(flags),
        read_whole("variants", flags.get("variants", "1"), 1, MOST_VARIANTS),
        orders[0].say,
        read_one_of("format", flags.get("format", FORMATS[0]), FORMATS),
        working=not read_switch("no-working", flags.get("no-working", "0")),
    )


def seed_in(flags: Mapping[str, str]) -> int:
    return read_whole("seed", flags["seed"], 0, worksheet.MOST_SEED)


def command_line(start: str, flags: Mapping[str, object]) -> str:
    """
    >>> command_line("trace", {"prefer": "a b", "fold-ties": "1", "header": "0", "drop": "色泽"})
    "splitsteps trace --prefer 'a b' --fold-ties --no-header --drop 色泽"
    """
    words = ["splitsteps", start]
    for flag, value in flags.items():
        if flag in DECLARED and DECLARED[flag].kind is SWITCH:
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
    given = {k: flags[k] for k in on_paper() if k in flags}
    settings = settings_from(given, builtin)
    of_ensemble = EnsembleSettings().with_options(
        {flag: flags[flag] for flag in of_rounds() if flag in flags}
    )
    features = frozenset(read_list(flags.get("with", "")))
    if of_ensemble != EnsembleSettings():
        of_ensemble = _checked_rounds(of_ensemble, settings, features)
    if "pruning" in features and not settings.prune:
        settings = settings.but(prune="ccp" if settings.algorithm == "regression" else "post")
    if method_of(settings).needs_validation:
        features |= {"pruning"}
    rows = read_whole("rows", flags.get("rows", str(Recipe.rows)))
    request = Recipe(settings.algorithm, rows, features, settings.book)
    voice = Voice(say.language, settings.book)
    kind = of_ensemble.method or "grow"
    order = Order(kind, seed_in(flags), request, settings, of_ensemble, voice)
    if table is not None:
        return _on_own_table(order, flags, table)
    if of_a_table := [f"--{flag}" for flag in (*Reading.declared, "ordinal") if flag in flags]:
        raise InputError("worksheet.needs-table", names=of_a_table)
    if of_ensemble.method == "boosting":
        raise InputError("worksheet.boosting-needs-table")
    worksheet.check_request(request)
    return order


def _checked_rounds(
    of_ensemble: EnsembleSettings, settings: Settings, features: frozenset[str]
) -> EnsembleSettings:
    if of_ensemble.method not in METHODS:
        raise InputError("worksheet.which-method", names=METHODS)
    if settings.prune or features - {"numeric"}:
        raise InputError("worksheet.not-for-ensembles")
    least = 2 if of_ensemble.method == "boosting" else 1  # its first residuals are only the targets
    number = read_whole("rounds", str(of_ensemble.rounds), least, MOST_ROUNDS)
    return of_ensemble.but(rounds=number)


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
    source = {"table": flags["table"], **Reading().with_options(flags).options}
    return replace(
        order,
        request=replace(request, rows=rows),
        say=replace(order.say, original=original),
        source=tuple((source | ({"original": "1"} if original else {})).items()),
        held_out=held_out,
        table=table,
    )
