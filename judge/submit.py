#!/usr/bin/env python3
"""Send a program to a dredd server, and print its verdict."""

import harness  # noqa: F401  (first, for an old Python and an early Ctrl-C)

# isort: split
import json
import os
from typing import Optional

from harness.check import sources
from harness.cli.arguments import Arguments, Parser, seconds
from harness.cli.script import run_script, say, warn
from harness.dredd import address
from harness.dredd.reply import DEBUG_KEYS, Reply, read_reply
from harness.dredd.upload import parse_header, upload
from harness.errors import JudgeError
from harness.model.results import SUCCESS
from harness.model.source import Source
from harness.report.next_step import after_a_submission
from harness.report.style import result_block
from harness.text import printable, printable_lines

DEFAULT_SECONDS = 90  # This leaves room for a slow compile, a queue and the 10 s run.
# dredd runs `diff -y` on the output and the answer, in that order.
TITLES = {"diff": "diff, with your output on the left and the expected one on the right"}
DEBUG_ADVICE = "To see what dredd saw, run knight-submit again with --debug."
EPILOG = "Exit code: 0 for Success, 1 for any other verdict, 2 if there is no verdict."


def read_arguments() -> Arguments:
    parser = Parser(description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    shape = f"{address.SHAPE}; without ASSIGNMENT, the name of the program's folder is taken"
    add("url", metavar="URL", nargs="?", help=f"{shape} (default: $DREDD_URL)")
    add("source", metavar="SOURCE", nargs="?", help=sources.HELP)
    add(
        "-H",
        "--header",
        metavar="'NAME: VALUE'",
        type=parse_header,
        action="append",
        help="send this header too, such as a token",
    )
    add("--debug", action="store_true", help="print the server's diff, stdout and stderr")
    add("--json", action="store_true", help="print the server's object and nothing else")
    add(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        default=DEFAULT_SECONDS,
        help="the limit for the whole exchange (default: %(default)s)",
    )
    parser.add_version()
    arguments = parser.read_command_line()
    if arguments.source is None and arguments.url and names_a_source(arguments.url):
        arguments.url, arguments.source = None, arguments.url
    return arguments


def names_a_source(operand: str) -> bool:
    return "://" not in operand and (os.path.exists(operand) or bool(os.environ.get("DREDD_URL")))


def reply_text(reply: Reply, source: Source, *, is_debugging: bool) -> str:
    lines = []
    for key in DEBUG_KEYS:
        text = reply.whole.get(key)
        if text:
            lines += [
                f"{TITLES.get(key, key)}:",
                *(f"  {line}" for line in printable_lines(str(text))),
                "",
            ]
    advice = after_a_submission(reply.result, str(source.path or ""))
    if advice:
        lines += [*advice, ""] if is_debugging else [*advice, DEBUG_ADVICE, ""]
    return "\n".join([*lines, result_block(reply.result, reply.time, reply.score, reply.value)])


def load_source(argument: Optional[str]) -> Source:
    if argument and not sources.looks_like_a_source(argument):  # It may be a token.
        raise JudgeError(
            "SOURCE is no file or folder; a header is written 'NAME: VALUE', in quotes"
        )
    return sources.load(argument)


def announce(url: str, source: Source, arguments: Arguments) -> None:
    if not arguments.json:
        title = source.label if arguments.source is None else source.name
        say(printable(f"Checking {address.assignment(url)} {title} ..."))
    elif not source.path:
        warn(f"note: sending {source.label}")


def main() -> int:
    arguments = read_arguments()
    url = address.checked(arguments.url or os.environ.get("DREDD_URL", ""))
    source = load_source(arguments.source)
    folder = os.path.basename(os.path.abspath(source.path.parent)) if source.path else ""
    url = address.completed(url, folder)
    url, own_headers = address.for_debugging(url) if arguments.debug else (url, {})
    announce(url, source, arguments)
    if address.names_another(url, folder):
        warn(f"warning: the program is in {folder}, but goes to {address.assignment(url)}")
    given = dict(arguments.header or [])
    reply = read_reply(upload(url, source, {**own_headers, **given}, arguments.timeout), given)
    if arguments.json:
        say(json.dumps(reply.whole, indent=2))
    else:
        say(reply_text(reply, source, is_debugging=arguments.debug))
    return 0 if reply.result == SUCCESS.result else 1


if __name__ == "__main__":
    run_script(main)
