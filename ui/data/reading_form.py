"""How a table was read: in one line, and with a control for each decision."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from engine.render.page.html import div
from engine.settings.kinds import ENCODING, read_whole
from engine.spelling.lists import write_list
from engine.tables.formats.decoding import ENCODINGS
from engine.tables.reading import CHINESE, DEFAULT_MISSING, SPACES, Cells, Frame, Reading, Role
from engine.tables.roles import with_role
from engine.wording import Voice

from ..screen.controls import SET
from ..screen.screen import Screen
from ..screen.setting_controls import option_name
from ..state.state import Changes, State, changed_options
from ..state.work import Work

ROLES: dict[str, Role] = {
    r: r for r in ("categorical", "numeric", "target", "id", "dropped", "weight", "count")
}
SEPARATORS = {
    ",": "comma",
    "\t": "tab",
    ";": "semicolon",
    "，": "wide-comma",
    SPACES: "spaces",
    "|": "bar",
}
SPELLED = {"\t": "tab", SPACES: "space"}  # as a flag takes them
COLUMNS_A_PAGE = 18


def _sheet_name(cells: Cells, sheet: str, say: Voice) -> str:
    return sheet if cells.format == "workbook" else say("data.table-number", n=sheet)


def how_read(work: Work, say: Voice) -> str:
    table, layout, frame = work.table.shown(say), work.document.layout, work.document.frame
    kind = "classes" if work.tree.rules.target.classes else "numbers"
    kind = "counted" if "count" in work.document.typed.roles else kind
    parts = [say(f"data.target-{kind}", target=table.target.name, classes=table.classes)]
    parts += [say("data.id-is", name=table.id_name)] if table.id_name else []
    if table.weights is not None:
        parts.append(say("data.stand-for", n=f"{table.weights.sum():,.10g}"))
    parts.append(say("data.missing-cells", n=f"{table.missing_cells:,}"))
    if layout and not work.setup.builtin:
        parts += [ENCODING.shown(layout.encoding)] if layout.encoding else []
        parts += (
            [say(f"data.{SEPARATORS[layout.separator]}")] if layout.separator in SEPARATORS else []
        )
        parts += [_sheet_name(layout, layout.sheet, say)] if layout.sheet else []
        if frame.is_transposed:
            parts.append(option_name("transpose", say))
        elif not frame.header_line:
            parts.append(say("data.without-header"))
        elif layout.format in ("text", "workbook"):
            parts.append(say("data.header-on", n=frame.header_line))
    return " · ".join(parts)


@dataclass(frozen=True)
class ReadingForm:
    """As far as a source could be read: its `cells`, its `frame`, its columns' `roles`."""

    screen: Screen
    act: str
    reading: Reading
    use: Callable[[Reading], State]
    is_file: bool
    cells: Cells | None = None
    frame: Frame | None = None
    roles: Sequence[Role] | None = None
    labels: Sequence[str] = ()  # the columns' names as they are shown

    def html(self) -> str:
        roles = self._roles(self.frame) if self.frame else ""
        return roles + div("ss-fields ss-decisions", self._of_the_file() + self._of_the_cells())

    def _of_the_file(self) -> str:
        say, cells, frame, given = (
            self.screen.say,
            self.cells,
            self.frame,
            self.reading.options,
        )
        # Other cells have other columns, so what was decided about those no longer holds.
        controls = self.screen.controls(
            f"{self.act}-file", partial(self._with, self.reading.without_columns())
        )

        def decision(flag: str, options: dict[str, str], found: str | None) -> str:
            chosen = SPELLED.get(given.get(flag, ""), given.get(flag, ""))
            auto = (
                say("data.found", what=options.get(found, found))
                if found and not chosen
                else say("data.auto")
            )
            options = {"": auto, **options}
            options.setdefault(chosen, chosen)
            return controls.select(flag, option_name(flag, say), options, chosen)

        turn = controls.switch("transpose", option_name("transpose", say), self.reading.transpose)
        if not self.is_file:
            return "" if self.screen.state.setup.builtin else turn
        html = ""
        if cells is None or cells.encoding:
            encodings = {name: ENCODING.shown(name) for name in ENCODINGS}
            found = cells.encoding if cells else None
            chinese = say("table.chinese")
            if found and self.reading.encoding == CHINESE:
                chinese += f" · {ENCODING.shown(found)}"
            encodings[CHINESE] = chinese
            html += decision("encoding", encodings, found)
        if cells is None or cells.separator:
            marks = {
                SPELLED.get(mark, mark): say(f"data.{name}") for mark, name in SEPARATORS.items()
            }
            html += decision(
                "separator",
                marks,
                SPELLED.get(cells.separator or "", cells.separator) if cells else None,
            )
        if cells is not None and cells.sheets:
            html += decision(
                "sheet", {name: _sheet_name(cells, name, say) for name in cells.sheets}, cells.sheet
            )
        if cells is None or not cells.declared:
            headers = {"1": say("option.header-1"), "0": say("option.header-0")}
            html += decision(
                "header", headers, str(int(bool(frame.header_line))) if frame else None
            )
            first = (
                (frame.header_line or frame.lines[0]) if frame and not frame.is_transposed else 0
            )
            lines = {str(n): say("data.line", n=n) for n in range(1, max(first, 20) + 10)}
            html += decision("first-line", lines, str(first) if first else None) + turn
        return html

    def _with(self, reading: Reading, changes: Changes) -> State:
        return self.use(Reading().with_options(changed_options(reading.options, changes)))

    def _of_the_cells(self) -> str:
        say, reading = self.screen.say, self.reading
        controls = self.screen.controls(f"{self.act}-cells", partial(self._with, reading))
        marks = {"": say("data.auto"), ".": "0.5", ",": "0,5"}
        missing = write_list(DEFAULT_MISSING if reading.missing is None else reading.missing)
        html = controls.select("decimal", option_name("decimal", say), marks, reading.decimal or "")
        html += controls.field("missing", say("data.missing"), missing)
        if reading.keep_apart:  # a notice offers it, where spellings were merged
            apart = write_list(reading.keep_apart)
            html += controls.field("keep-apart", option_name("keep-apart", say), apart)
        if reading.day_first:  # a notice offers it, where a date reads both ways
            html += controls.switch("day-first", option_name("day-first", say), True)
        if reading.no_id or "id" in (self.roles or ()):
            html += controls.switch("no-id", say("data.no-id"), reading.no_id)
        return html

    def _roles(self, frame: Frame) -> str:
        screen, names, roles, say = self.screen, frame.names, self.roles, self.screen.say
        labels, start, html = self.labels or names, 0, ""
        if len(names) > COLUMNS_A_PAGE:
            pages = {
                str(i): f"{labels[i]} … {labels[i : i + COLUMNS_A_PAGE][-1]}"
                for i in range(0, len(names), COLUMNS_A_PAGE)
            }
            start = int(screen.choice(f"{self.act}-columns", pages))
            html = SET.select(f"{self.act}-columns", say("data.columns"), pages, str(start))

        def change(sent: Changes) -> State:
            ((position, role),) = sent.items()
            name = names[read_whole("column", position, 0, len(names) - 1)]
            return self.use(with_role(self.reading, names, roles, name, ROLES.get(role or "")))

        controls = screen.controls(f"{self.act}-role", change)
        options = {} if roles else {"": say("data.auto")}
        options |= {role: say(f"data.role-{role}") for role in ROLES}
        pickers = (
            controls.select(
                str(i),
                labels[i],
                options,
                roles[i] if roles else self.reading.role_of(names[i]) or "",
            )
            for i in range(len(names))[start : start + COLUMNS_A_PAGE]
        )
        return html + div("ss-fields ss-roles", "".join(pickers))
