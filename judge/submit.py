#!/usr/bin/env python3
"""Send a program to a dredd server, and print its verdict."""

from __future__ import annotations

import argparse
import json
import os

from harness.cli import sources
from harness.cli.script import Parser, run_script, seconds
from harness.dredd import address
from harness.dredd.reply import Reply, read_reply
from harness.dredd.upload import upload
from harness.model import verdicts
from harness.text import printable, printable_lines

DEFAULT_SECONDS = 90  # room for a slow compile, a queue and the 10 s run
DEBUG_KEYS = ("diff", "stdout", "stderr")
EPILOG = "Exit code: 0 for Success, 1 for any other verdict, 2 if there is no verdict."


def read_arguments() -> argparse.Namespace:
    parser = Parser(description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    add("url", metavar="URL", nargs="?", help=f"{address.SHAPE} (default: $DREDD_URL)")
    add("source", metavar="SOURCE", nargs="?", help=sources.HELP)
    add("--debug", action="store_true", help="use /debug/, and print its diff, stdout and stderr")
    add("--json", action="store_true", help="print the server's object and nothing else")
    add(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        default=DEFAULT_SECONDS,
        help="the limit for the whole exchange (default: %(default)s)",
    )
    arguments = parser.read_command_line()
    if arguments.source is None and arguments.url and names_a_source(arguments.url):
        arguments.url, arguments.source = None, arguments.url
    return arguments


def names_a_source(operand: str) -> bool:
    return "://" not in operand and (os.path.exists(operand) or bool(os.environ.get("DREDD_URL")))


def print_reply(reply: Reply) -> None:
    for key in DEBUG_KEYS:
        if text := reply.whole.get(key):
            print(f"{key}:", *(f"  {line}" for line in printable_lines(str(text))), "", sep="\n")
    print(verdicts.result_block(reply.result, reply.time, reply.score, reply.value))


def main() -> int:
    arguments = read_arguments()
    url = address.checked(arguments.url or os.environ.get("DREDD_URL", ""), debug=arguments.debug)
    source = sources.load(arguments.source)
    if not arguments.json:
        print(printable(f"Checking {address.assignment(url)} {source.name} ..."))
    reply = read_reply(upload(url, source, arguments.timeout))
    if arguments.json:
        print(json.dumps(reply.whole, indent=2))
    else:
        print_reply(reply)
    return verdicts.exit_code(reply.result)


if __name__ == "__main__":
    run_script(main)
