"""splitsteps mark: a class's responses to its worksheets."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..homework import record, reports
from ..homework.marking import mark
from ..homework.settings import MarkingSettings
from ..tables.document import file_bytes
from ..tables.reading import Reading
from ..wording import InputError, Voice
from .arguments import add_flags, given_in
from .output import add_output, as_json, deliver, notify
from .processes import shared_out
from .progress import show_progress

FILES = ("json", "csv", "xlsx", "html")
LINE_BYTES = 200  # or so, for a student
READING = ("encoding", "separator", "sheet", "first-line", "transpose", "day-first")


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("record", type=_record_in, metavar="FOLDER", help=say("mark.help-folder"))
    parser.add_argument(
        "responses", type=Path, metavar="RESPONSES", help=say("mark.help-responses")
    )
    add_output(parser, say, "text", *FILES)
    parser.set_defaults(format=None)
    add_flags(parser, MarkingSettings.declared, say)
    add_flags(parser.add_argument_group(say("mark.help-reading")), READING, say)


def _record_in(given: str) -> Path:
    return Path(given, record.NAME) if os.path.isdir(given) else Path(given)  # noqa: PTH112


def run(options: Namespace, say: Voice) -> int:
    """With no `--format`, the ending of the file's name says it."""
    ending = options.out.suffix[1:].lower() if options.out else ""
    format_ = options.format or (ending if ending in FILES else "text")
    if options.record.name == record.NAME and not options.record.exists():
        raise InputError("mark.no-record", path=options.record.parent)
    entries = record.read_record(file_bytes(options.record))
    given = given_in(options, say)
    reading = Reading().with_options(given).in_language(say.language)
    settings = MarkingSettings().with_options(given)
    data = file_bytes(options.responses)
    with shared_out(len(data) // LINE_BYTES) as map_:
        marks = mark(entries, data, reading, settings, say, show_progress, map_)
    is_in_sight = format_ == "text" and options.out is None and sys.stdout.isatty()
    for line in reports.opening(marks, say) if marks.problems and not is_in_sight else ():
        notify(line)
    if format_ == "text":
        deliver(reports.to_text(marks, say), options.out)
    elif format_ == "json":
        deliver(as_json(reports.to_json(marks)), options.out)
    elif format_ == "xlsx":
        deliver(reports.to_xlsx(marks, say), options.out)
    else:
        is_html = format_ == "html"
        file = reports.to_html(marks, say, show_progress) if is_html else reports.to_csv(marks, say)
        printed = file.decode("utf-8-sig").replace("\r\n", "\n")
        deliver(file if options.out else printed, options.out)
    return 0
