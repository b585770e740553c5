"""splitsteps worksheet: a table, a question sheet and a key for each student."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ..homework import folder
from ..homework.marking import responses_in
from ..homework.order import FORMATS, METHODS, OWN_ALGORITHMS, of_rounds, on_paper, order_of
from ..practice.draw import VERSION
from ..practice.worksheet import FEATURES
from ..tables.builtin import open_table
from ..tables.document import file_bytes
from ..tables.reading import Reading
from ..wording import InputError, Voice
from .arguments import add_flags, given_in
from .output import deliver_folder, notify

BAR_WIDTH = 30
MOST_PROCESSES = 8


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add = parser.add_argument
    add("--seed", required=True, metavar="N", help=say("cli.worksheet-seed"))
    add("--variants", metavar="N", help=say("cli.variants"))
    add("--out", required=True, type=Path, metavar="FOLDER", help=say("cli.out"))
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
    flags, table, builtin = given_in(options, say), None, None
    if options.table is not None:
        document, builtin = open_table(options.table, Reading().with_options(flags))
        table = document.table
        for message in document.notices:
            notify(say.tell(message))
    order = order_of(flags, say, table, builtin)
    pool = ProcessPoolExecutor(min(order.variants, os.cpu_count() or 1, MOST_PROCESSES))
    try:
        made = folder.folder(order, table, _show_progress, pool.map)
    finally:
        pool.shutdown(cancel_futures=True)
    forms = (name for name in made.files if name.startswith(folder.FORM))
    kept = [name for name in forms if _is_filled_in(options.out / name)]
    deliver_folder((file for file in made.files.items() if file[0] not in kept), options.out)
    for name in kept:
        notify(say("worksheet.form-kept", name=name))
    others = (path.name for path in sorted(options.out.iterdir()) if path.name not in made.files)
    if older := list(filter(folder.PAPER_NAME.fullmatch, others)):
        notify(say("worksheet.older-files", names=older))
    for message in made.notices:
        notify(say.tell(message))
    notify(say("worksheet.written", n=order.variants, path=options.out))
    return 0


def _is_filled_in(form: Path) -> bool:
    try:
        return any(responses_in(file_bytes(form), Reading()).columns[0])
    except InputError:
        return False


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        bar = ("█" * int(BAR_WIDTH * share)).ljust(BAR_WIDTH, "░")
        print(f"\r{bar} {share:4.0%}", end="\n" * (share == 1), file=sys.stderr)
