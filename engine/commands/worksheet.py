"""splitsteps worksheet: a table, a question sheet and a key for each student."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ..homework import folder, record
from ..homework.marking import marks_alike
from ..homework.order import (
    FORMATS,
    METHODS,
    OWN_ALGORITHMS,
    Homework,
    homework_of,
    of_rounds,
    on_paper,
    order_of,
)
from ..homework.paper import flags_of, homework_from, read_paper
from ..homework.record import Entry
from ..practice.draw import VERSION
from ..practice.worksheet import FEATURES
from ..tables.builtin import Builtin, builtins, open_table
from ..tables.document import file_bytes
from ..tables.reading import Reading
from ..tables.table import Table
from ..wording import InputError, Voice
from .arguments import add_flags, given_in
from .files import OwnFolder
from .output import add_folder_output, notify
from .processes import shared_out
from .progress import show_progress


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add = parser.add_argument
    add("--seed", required=True, metavar="N", help=say("cli.worksheet-seed"))
    add("--paper", type=Path, metavar="FILE", help=say("cli.paper"))
    add("--variants", metavar="N", help=say("cli.variants"))
    add_folder_output(parser, say)
    add("--format", choices=FORMATS, help=say("cli.format"))
    add("--no-working", action="store_true", default=None, help=say("worksheet.help-no-working"))
    add("--table", metavar="DATA", help=say("worksheet.help-table"))
    add("--rows", metavar="N", help=say("cli.rows"))
    add("--with", metavar="F,F", help=say("cli.with", names=FEATURES))
    add("--generator", metavar=str(VERSION), help=say("cli.generator"))
    growing = parser.add_argument_group(say("cli.growing"))
    growing.add_argument("--algorithm", metavar="|".join(OWN_ALGORITHMS), help=say("cli.algorithm"))
    add_flags(growing, [flag for flag in on_paper() if flag != "algorithm"], say)
    rounds = parser.add_argument_group(say("cli.of-ensembles"))
    rounds.add_argument("--method", metavar="|".join(METHODS), help=say("worksheet.help-method"))
    rounds.add_argument("--rounds", metavar="N", help=say("worksheet.help-rounds"))
    add_flags(rounds, of_rounds()[2:], say)
    add_flags(parser.add_argument_group(say("cli.reading")), [*Reading.declared, "original"], say)


def run(options: Namespace, say: Voice) -> int:
    homework = _continuing(options.out, _homework(options, say))
    with shared_out(homework.variants * 4) as map_:
        made = folder.folder(homework, show_progress, map_)
    _check_same(options.out, record.read_record(made.files[record.NAME]).values())
    _write(made.files, OwnFolder(options.out), say)
    for message in made.notices:
        notify(say.tell(message))
    notify(say("worksheet.written", n=homework.variants, path=options.out))
    return 0


def _homework(options: Namespace, say: Voice) -> Homework:
    flags = given_in(options, say)

    def opened(name: str, reading: Reading) -> tuple[Table, Builtin | None]:
        """A paper names a file from where it lies itself."""
        path = options.paper.parent / name if options.paper else Path(name)
        name = name if name in builtins() and not path.is_file() else str(path)
        document, builtin = open_table(name, reading.in_language(say.language))
        for message in document.notices:
            notify(say.tell(message))
        return document.table, builtin

    if options.paper is not None:
        of_a_question = {*flags_of("grow"), *of_rounds()} - {"book"}
        if misplaced := [flag for flag in flags if flag in of_a_question]:
            raise InputError("paper.own-flags", names=misplaced)
        return homework_from(read_paper(file_bytes(options.paper)), flags, say, opened)
    if options.table is None:
        return homework_of(flags, [order_of(flags, say)])
    table, builtin = opened(options.table, Reading().with_options(flags))
    return homework_of(flags, [order_of(flags, say, table, builtin)])


def _already_in(out: Path) -> dict[int, Entry]:
    if not (out / record.NAME).exists():
        return {}
    try:
        return record.read_record(file_bytes(out / record.NAME))
    except InputError:
        raise InputError("files.other-homework", path=out) from None


def _check_same(out: Path, entries: Iterable[Entry]) -> None:
    earlier = _already_in(out)
    if not all(marks_alike(earlier.get(entry.number, entry), entry) for entry in entries):
        raise InputError("files.other-homework", path=out)


def _continuing(out: Path, homework: Homework) -> Homework:
    """A used folder takes only its own homework, and loses none of its variants."""
    if not (earlier := _already_in(out)):
        return homework
    _check_same(out, [folder.first_worksheet(homework).entry])
    if len(earlier) > homework.variants:
        notify(homework.say("files.all-variants", n=len(earlier)))
    return replace(homework, variants=max(homework.variants, len(earlier)))


def _write(made: dict[str, bytes], out: OwnFolder, say: Voice) -> None:
    """A file that someone has changed stays. If ours has changed too, it goes beside that one."""
    kept = [n for n, content in made.items() if n != record.NAME and out.is_foreign(n, content)]
    beside = {}
    for name in (name for name in kept if not out.wrote(name, made[name])):
        spare = Path(name)
        while out.is_foreign(spare.name, made[name]):
            spare = spare.with_stem(f"{spare.stem}-new")
        beside[spare.name] = made[name]
    out.write({name: content for name, content in made.items() if name not in kept} | beside)
    for key, names in (("files.kept", kept), ("files.beside", list(beside))):
        if names:
            notify(say(key, names=names))
