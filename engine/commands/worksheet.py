"""splitsteps worksheet: a table, a question sheet and a key for each student."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ..options import read_whole
from ..practice import worksheet
from ..practice.draw import VERSION, Request
from ..tables.lists import read_list
from ..trees.settings import BOOKS
from ..wording import InputError, Voice

BAR_WIDTH = 30
MOST_PROCESSES = 8


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add = parser.add_argument
    add("--seed", required=True, metavar="N", help=say("cli.worksheet-seed"))
    add("--variants", default="1", metavar="N", help=say("cli.variants"))
    add("--out", required=True, type=Path, metavar="FOLDER", help=say("cli.out"))
    add(
        "--algorithm",
        default="id3",
        metavar="|".join(worksheet.ALGORITHMS),
        help=say("cli.algorithm"),
    )
    add("--book", choices=BOOKS, default="zhou", help=say("cli.book"))
    add("--rows", default=str(Request.rows), metavar="N", help=say("cli.rows"))
    add(
        "--with",
        dest="features",
        default="",
        metavar="F,F",
        help=say("cli.with", names=worksheet.FEATURES),
    )
    add("--generator", type=int, default=1, metavar=str(VERSION), help=say("cli.generator"))


def run(options: Namespace, say: Voice) -> int:
    seed = read_whole("seed", options.seed, 0, worksheet.MOST_SEED)
    variants = read_whole("variants", options.variants, 1, worksheet.MOST_VARIANTS)
    features = frozenset(read_list(options.features))
    request = Request(options.algorithm, read_whole("rows", options.rows), features, options.book)
    worksheet.check_request(request, options.generator)
    say = Voice(say.language, options.book)
    pool = ProcessPoolExecutor(min(variants, os.cpu_count() or 1, MOST_PROCESSES))
    made = pool.map(partial(worksheet.files, request, seed, say), range(1, variants + 1))
    try:
        for done, files in enumerate(made, 1):
            options.out.mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                (options.out / name).write_bytes(content)
            if sys.stderr.isatty():
                bar = ("█" * (BAR_WIDTH * done // variants)).ljust(BAR_WIDTH, "░")
                print(f"\r{bar} {done}/{variants}", end="\n" * (done == variants), file=sys.stderr)
    except OSError as error:
        raise InputError("worksheet.cannot-write", path=options.out, why=error.strerror) from None
    finally:
        pool.shutdown(cancel_futures=True)
    print(say("worksheet.written", n=variants, path=options.out), file=sys.stderr)
    return 0
