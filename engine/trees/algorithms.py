"""An algorithm is a preset: a criterion, a kind of test, and whose rules it follows."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass

from ..tables.builtin import Builtin
from ..tables.table import Table
from ..wording import InputError, Message
from .criteria import CRITERIA, Criterion, entropy_in
from .j48 import J48, collapsed
from .rules import Rules
from .sample import Sample
from .settings import Settings
from .splits import SPLITS
from .targets import Classes
from .tree import Tree


@dataclass(frozen=True)
class Algorithm:
    """It `refuses` some settings, and the ways of pruning outside its `prunings`, if it has any.

    The wording's `algorithm.<name>-refuses` says why.
    """

    criterion: str
    split: str
    by_ratio: bool = False
    rules: type[Rules] = Rules
    after_growing: Callable[[Tree], Tree] = lambda tree: tree
    prune: str = "none"
    prunings: Collection[str] = ()
    refuses: Collection[str] = ()
    by_hand: bool = True  # whether students work it on paper, by a book's conventions

    @property
    def target(self) -> type:
        return CRITERIA[self.criterion].target


ALGORITHMS = Settings.algorithm.offering(
    {
        "id3": Algorithm("entropy", "multiway"),
        "c4.5": Algorithm("entropy", "multiway", by_ratio=True),
        "gini": Algorithm("gini", "multiway"),
        "cart": Algorithm("gini", "one-value"),
        "regression": Algorithm("variance", "one-value"),
        "j48": Algorithm(
            "entropy",
            "multiway",
            by_ratio=True,
            rules=J48,
            after_growing=collapsed,
            prune="error",
            prunings=("none", "pre", "post", "loss", "ccp", "error"),
            refuses=(
                *("criterion", "split", "ordinal", "lines", "log-base", "fill"),
                *("order", "max-leaves", "confidence", "significance"),
            ),
            by_hand=False,
        ),
    }
)


def algorithm_of(settings: Settings) -> Algorithm:
    return ALGORITHMS[settings.algorithm]


def criterion_of(settings: Settings) -> Criterion:
    name = settings.criterion or algorithm_of(settings).criterion
    is_rebased = name == "entropy" and settings.log_base != "2"
    return entropy_in(settings.log_base) if is_rebased else CRITERIA[name]


def split_of(settings: Settings) -> str:
    return settings.split or algorithm_of(settings).split


def settings_from(options: Mapping[str, str], builtin: Builtin | None = None) -> Settings:
    """A built-in table assumes its own algorithm and book; a criterion, an algorithm for it."""
    settings = Settings().with_options(options)
    if builtin:
        settings = settings.assuming(algorithm=builtin.algorithm, book=builtin.book)
    if (target := criterion_of(settings).target) is not algorithm_of(settings).target:
        fitting = (name for name, algorithm in ALGORITHMS.items() if algorithm.target is target)
        return settings.assuming(algorithm=next(fitting))
    return settings


def suited_to(table: Table, settings: Settings) -> Settings:
    """A measured target is a regression, unless the settings say what to predict."""
    is_open = not {"algorithm", "criterion"} & set(settings.options)
    is_news = is_open and criterion_of(settings).target is Classes and table.is_measured
    return settings.but(algorithm="regression") if is_news else settings


def why_not(flag: str, settings: Settings) -> Message | None:
    """Why a tree under these settings cannot take that one, whatever its value."""
    if flag in algorithm_of(settings).refuses:
        return Message(f"algorithm.{settings.algorithm}-refuses", name=flag)
    if not issubclass(criterion_of(settings).target, Settings.of_stage()[flag].target):
        return Message(f"setting.{flag}-target")
    return None


def refused(settings: Settings) -> dict[str, Message]:
    """By flag, what was given and does not go with the rest. An algorithm's own may be named."""
    algorithm, found = algorithm_of(settings), {}
    own = {"criterion": algorithm.criterion, "split": algorithm.split, "log-base": "2"}
    for flag, text in settings.options.items():
        if text != own.get(flag) and (why := why_not(flag, settings)):
            found[flag] = why
    # CART and ID3 have been used on numbers too. A gain ratio has not, nor a mean of classes.
    is_bound = algorithm.by_ratio or algorithm.target is not Classes
    if is_bound and criterion_of(settings).target is not algorithm.target:
        why = Message("setting.ratio-of-classes" if algorithm.by_ratio else "setting.for-classes")
        pair = {"name": settings.algorithm, "other": settings.criterion}
        found["criterion"] = Message("setting.no-pair", why=why, **pair)
    return found


def other_conventions(tree: Tree) -> Iterator[dict[str, str]]:
    """Each single change by which another course would grow it. J48 follows none of them."""
    settings = tree.settings
    if not algorithm_of(settings).by_hand:
        yield {"algorithm": "c4.5"}
        return
    for flag, setting in Settings.of_stage().items():
        if setting.conventions and setting.suits(tree.table) and not why_not(flag, settings):
            yield from ({flag: value} for value in setting.conventions if value != settings[flag])


def rules_for(training: Sample, settings: Settings) -> Rules:
    """Raises `InputError` if these settings do not fit each other, or the table."""
    if found := refused(settings):
        why = next(iter(found.values()))
        alike = [flag for flag, other in found.items() if other.key == why.key]
        raise InputError(why.key, **why.values | ({"name": alike} if len(alike) > 1 else {}))
    algorithm, test = algorithm_of(settings), SPLITS[split_of(settings)]
    return algorithm.rules(training, settings, criterion_of(settings), test, algorithm.by_ratio)
