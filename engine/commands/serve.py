"""splitsteps serve: the app."""

from __future__ import annotations

import os
import signal
import socket
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..options import read_whole
from ..wording import InputError, Voice

APP = Path(__file__).resolve().parents[2] / "app.py"
LOOPBACK = "127.0.0.1"


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("--port", metavar="N", help=say("cli.port"))
    parser.add_argument("--host", metavar="ADDRESS", default=LOOPBACK, help=say("cli.host"))
    parser.add_argument("--no-browser", action="store_true", help=say("cli.no-browser"))


def run(options: Namespace, say: Voice) -> int:
    """Streamlit runs as a child: it imports this engine under another name, as `engine`."""
    port = _free_port(options.host, options.port)
    shown = "localhost" if options.host in ("0.0.0.0", "::") else options.host
    flags = {
        "server.address": options.host,
        "server.port": port,
        "server.headless": str(options.no_browser).lower(),
        # Left unset, Streamlit would ask an outside service for this machine's public address.
        "browser.serverAddress": shown,
    }
    command = [sys.executable, "-m", "streamlit", "run", str(APP)]
    command += [f"--{name}={value}" for name, value in flags.items()]
    environment = {**os.environ, **({"SPLITSTEPS_LANG": options.lang} if options.lang else {})}
    with subprocess.Popen(command, env=environment) as server:
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return max(0, server.wait())


def _free_port(host: str, wanted: str | None) -> int:
    ports = range(8501, 8601) if wanted is None else [read_whole("port", wanted, 1, 65535)]
    why = None
    for port in ports:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            socket.create_server((host, port), family=family).close()
            return port
        except OSError as error:
            why = error.strerror
    raise InputError("cli.cannot-listen", host=host, port=ports[0], why=why)
