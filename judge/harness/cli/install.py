"""Copies the judge and its cases under a prefix, where it needs neither the checkout nor Rust."""

from __future__ import annotations

import compileall
import os
import shutil
from pathlib import Path

from harness.cli.script import say
from harness.errors import JudgeError
from harness.paths import PROJECT
from harness.text import printable

HOME = Path("share", "knight-dialer")
COMMANDS = {"knight-check": "judge/check.py", "knight-submit": "judge/submit.py"}
FOLDERS = ("judge/harness", "judge/expected", "fixtures")


def install(prefix: Path) -> None:
    home, links = _home(prefix), prefix / "bin"
    for name in COMMANDS:
        if os.path.lexists(links / name) and not _is_ours(links / name):
            raise JudgeError(f"{links / name} is another program's; remove it, or change PREFIX")
    _remove(prefix)
    for folder in FOLDERS:
        shutil.copytree(
            PROJECT / folder, home / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    compileall.compile_dir(home / "judge", quiet=2)  # its user may not be allowed to write here
    links.mkdir(exist_ok=True)
    for name, script in COMMANDS.items():
        Path(shutil.copyfile(PROJECT / script, home / script)).chmod(0o755)
        (links / name).symlink_to(os.path.relpath(home.resolve() / script, links.resolve()))
    say(printable(f"Installed {' and '.join(COMMANDS)} in {links}"))
    on_path = (Path(folder).resolve() for folder in os.get_exec_path())
    if links.resolve() not in on_path:
        say("That folder is not on your PATH: add it in your shell's profile.")


def uninstall(prefix: Path) -> None:
    was_there = _home(prefix).is_dir()
    _remove(prefix)
    say(printable(f"{'Removed them from' if was_there else 'They are not installed in'} {prefix}"))


def _home(prefix: Path) -> Path:
    home = prefix / HOME
    if home.exists() and set(os.listdir(home)) - {"judge", "fixtures"}:
        raise JudgeError(f"{home} holds files that `make install` did not put there")
    return home


def _remove(prefix: Path) -> None:
    for link in (prefix / "bin" / name for name in COMMANDS):
        if _is_ours(link):
            link.unlink()
    if (prefix / HOME).exists():
        shutil.rmtree(prefix / HOME)


def _is_ours(link: Path) -> bool:
    return link.is_symlink() and os.readlink(link).endswith(f"{HOME.name}/{COMMANDS[link.name]}")
