"""One setting, and a group of them with the values that were given."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from ..wording import CONTROLS, Voice, catalogue
from .kinds import SWITCH, Kind, one_of

T = TypeVar("T")
V = TypeVar("V")
DECLARED: dict[str, Setting[Any]] = {}  # the settings of all groups, by flag


def flag_of(keyword: str) -> str:
    """Python has taken `lambda`, so that keyword is `lambda_`."""
    return keyword.rstrip("_").replace("_", "-")


@dataclass(eq=False)
class Setting(Generic[T]):
    """It is declared in a `Group`, and reading it from one gives its value there.

    Its words are `option.<flag>` in the app, and `cli.<flag>` in the help.
    """

    kind: Kind[T]
    default: T
    named_by: str = ""  # the wording's key for a value, where that names the setting too
    flag: str = field(init=False)
    keyword: str = field(init=False)

    def __set_name__(self, group: type[Group], name: str) -> None:
        self.flag = flag_of(name)
        self.keyword = self.flag.replace("-", "_") + "_" * iskeyword(self.flag)
        group.declared = {**group.declared, self.flag: self}
        DECLARED[self.flag] = CONTROLS[self.flag] = self

    @overload
    def __get__(self, group: None, kind: type) -> Self: ...
    @overload
    def __get__(self, group: Group, kind: type) -> T: ...
    def __get__(self, group: Group | None, kind: type) -> Self | T:
        return self if group is None else self.default

    def offering(self, values: dict[str, V]) -> dict[str, V]:
        """Its values are the names of these, which are defined above the group."""
        self.kind = one_of(values)  # type: ignore[assignment]
        return values

    def read(self, text: str) -> T:
        return self.kind.read(self.flag, text)

    def name(self, say: Voice) -> str:
        return say(f"option.{self.flag}")

    def value_name(self, text: str, say: Voice) -> str:
        key = (self.named_by or f"option.{self.flag}-{{}}").format(text)
        return say(key) if key in catalogue() else self.kind.shown(text)

    def told(self, text: str, say: Voice, shown: Iterable[str] | None = None) -> str:
        """Such as 最大深度：2. `shown` are its items in the words of the page."""
        if self.named_by:
            return self.value_name(text, say)
        if self.kind is SWITCH and text == "1":
            return self.name(say)
        value = [self.value_name(text, say)] if shown is None else list(shown)
        return say("option.with-value", name=self.name(say), value=value or "—")


class Group:
    """It is never changed. A value is given; or else assumed, by a table or a method; or else the
    setting's default. So `algorithm="id3"` differs from no algorithm at all.
    """

    declared: ClassVar[dict[str, Setting[Any]]] = {}
    _given: dict[str, Any]
    _assumed: dict[str, Any]
    _key: object

    def __init__(self, **given: Any) -> None:
        self._fill(given, {})

    def _fill(self, given: Mapping[str, Any], assumed: Mapping[str, Any]) -> Self:
        """None is not given, and nor is a switch that is off or a list that stays empty."""
        kind = type(self)
        given = {k: v for k, v in given.items() if v or v not in (None, getattr(kind, k).default)}
        assumed = {k: v for k, v in assumed.items() if v not in (None, getattr(kind, k).default)}
        key = (frozenset(given.items()), frozenset(assumed.items()))
        vars(self).update(assumed | given, _given=given, _assumed=assumed, _key=key)
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._key == self._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._given}, assuming {self._assumed})"

    def __getitem__(self, flag: str) -> Any:
        return getattr(self, self.declared[flag].keyword)

    def but(self, **given: Any) -> Self:
        return object.__new__(type(self))._fill(self._given | given, self._assumed)

    def assuming(self, **assumed: Any) -> Self:
        return object.__new__(type(self))._fill(self._given, self._assumed | assumed)

    def without(self, *flags: str) -> Self:
        return self.but(**{self.declared[flag].keyword: None for flag in flags})

    def with_options(self, options: Mapping[str, str]) -> Self:
        """From text, by flag. Those of another group are passed over."""
        own = (setting for flag, setting in self.declared.items() if flag in options)
        return self.but(**{setting.keyword: setting.read(options[setting.flag]) for setting in own})

    @property
    def options(self) -> dict[str, str]:
        """What was given, as text, by flag."""
        given = (s for s in self.declared.values() if s.keyword in self._given)
        return {s.flag: s.kind.write(self._given[s.keyword]) for s in given}

    @property
    def in_force(self) -> dict[str, str]:
        """As `options`, but of all that is not at its default, whether given or assumed."""
        values = ((s, self[flag]) for flag, s in self.declared.items())
        return {s.flag: s.kind.write(value) for s, value in values if value != s.default}
