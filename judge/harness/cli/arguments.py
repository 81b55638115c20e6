"""Reads a command line."""

import argparse
import os
import re
import sys
from pathlib import Path
from typing import NoReturn

from harness.errors import JudgeError
from harness.model.case import MAX_SECONDS

Arguments = argparse.Namespace

VERSION = "0.3.0"  # An installed copy has no Cargo.toml to read this from.
MAX_MEBIBYTES = 1 << 30


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # A flag's value may be a token.
        shown = re.sub(r"(?s)(--[\w-]+)=.*|(ignored explicit argument) .*", r"\1\2", message)
        raise JudgeError(f"{shown}; see --help", "usage")

    def add_version(self) -> None:
        self.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")

    def read_command_line(self) -> Arguments:
        """The arguments. A file whose name begins with a dash is not taken for a flag."""
        words = sys.argv[1:]
        dashed = {word for word in words if word[:1] == "-" and Path(word).suffix}
        arguments, unknown = self.parse_known_intermixed_args(
            [f"./{word}" if word in dashed and os.path.isfile(word) else word for word in words]
        )
        if flags := [word for word in unknown if word[:1] == "-"]:
            name = re.match(r"--[a-z-]*|-.?", flags[0])  # The rest may be a token.
            self.error(f"unknown flag {name and name[0]}")
        if unknown:
            self.error("too many arguments")
        return arguments


def seconds(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a time from 0 to {MAX_SECONDS} seconds")


def mebibytes(text: str) -> int:
    """A number of MiB, in bytes."""
    if text.isascii() and text.isdigit() and len(text) < 12 and 0 < int(text) <= MAX_MEBIBYTES:
        return int(text) << 20
    raise argparse.ArgumentTypeError(f"`{text}` is not a whole number of MiB, such as 512")
