"""splitsteps mark: a class's responses to its worksheets."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..homework import record, reports
from ..homework.marking import mark
from ..tables.document import file_bytes
from ..tables.reading import Reading
from ..wording import InputError, Voice
from .arguments import add_flags, given_in
from .output import add_output, as_json, deliver, notify
from .progress import show_progress

FILES = {"csv": reports.to_csv, "xlsx": reports.to_xlsx, "html": reports.to_html}
READING = ("encoding", "separator", "sheet", "first-line", "transpose")


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("record", type=_record_in, metavar="FOLDER", help=say("mark.help-folder"))
    parser.add_argument(
        "responses", type=Path, metavar="RESPONSES", help=say("mark.help-responses")
    )
    add_output(parser, say, "text", "json", *FILES)
    add_flags(parser.add_argument_group(say("mark.help-reading")), READING, say)


def _record_in(given: str) -> Path:
    return Path(given, record.NAME) if os.path.isdir(given) else Path(given)  # noqa: PTH112


def run(options: Namespace, say: Voice) -> int:
    if options.record.name == record.NAME and not options.record.exists():
        raise InputError("mark.no-record", path=options.record.parent)
    entries = record.read_record(file_bytes(options.record))
    reading = Reading().with_options(given_in(options, say))
    marks = mark(entries, file_bytes(options.responses), reading, say, show_progress)
    for problem in marks.problems:
        notify(say.tell(problem))
    if options.format == "text":
        deliver(reports.to_text(marks, say), options.out)
    elif options.format == "json":
        deliver(as_json(reports.to_json(marks)), options.out)
    else:
        file = FILES[options.format](marks, say)
        deliver(
            file if options.out else file.decode("utf-8-sig").replace("\r\n", "\n"), options.out
        )
    return 0
