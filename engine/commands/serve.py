"""splitsteps serve: the app."""

from __future__ import annotations

import os
import re
import socket
from argparse import ArgumentParser, Namespace

import ifaddr
import segno

from ..settings.kinds import read_whole
from ..wording import InputError, Voice
from .app import APP, from_the_app

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
VIRTUAL = re.compile(r"docker|^br-|vir|vm|vbox|veth|tun|tap|^wg", re.I)


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("--port", metavar="N", help=say("cli.port"))
    parser.add_argument(
        "--host",
        metavar="ADDRESS",
        nargs="?",
        const=EVERY_INTERFACE,
        default=LOOPBACK,
        help=say("cli.host"),
    )
    parser.add_argument("--no-browser", action="store_true", help=say("cli.no-browser"))


def run(options: Namespace, say: Voice) -> int:
    from streamlit.web import cli as streamlit  # no other command pays for loading it

    port = _free_port(options.host, options.port)
    hosts = own_addresses() if options.host in (EVERY_INTERFACE, "::") else [options.host]
    shown = hosts[0] if hosts else "localhost"
    os.environ["SPLITSTEPS_LANG"] = options.lang or ""
    if options.host not in (LOOPBACK, "localhost", "::1"):
        urls = [f"http://[{h}]:{port}" if ":" in h else f"http://{h}:{port}" for h in hosts]
        _announce(urls, say)
        os.environ["SPLITSTEPS_ROOM"] = urls[0] if urls else ""
    flags = {
        "server.address": options.host,
        "server.port": port,
        "server.headless": str(options.no_browser).lower(),
        # Left unset, Streamlit would ask an outside service for this machine's public address.
        "browser.serverAddress": shown,
    }
    from_the_app("ui.shell.server").prepare()
    arguments = ["run", str(APP), *(f"--{name}={value}" for name, value in flags.items())]
    streamlit.main(arguments, standalone_mode=False)
    return 0


def own_addresses() -> list[str]:
    """Read off the network interfaces, with nothing sent. Virtual adapters come last."""
    found = [
        (bool(VIRTUAL.search(adapter.nice_name)), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [address for _, address in sorted(found, key=lambda pair: pair[0])]


def _announce(urls: list[str], say: Voice) -> None:
    if not urls:
        print(say("cli.no-network"), flush=True)
        return
    print(say("cli.room", url=urls[0]))
    segno.make_qr(urls[0]).terminal(compact=True)
    print(say("cli.other-addresses", urls=urls[1:]) if urls[1:] else "", flush=True)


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
