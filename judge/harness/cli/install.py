"""Copies the judge and its cases under a prefix, where it needs neither the checkout nor Rust."""

import compileall
import contextlib
import os
import shutil
from pathlib import Path

from harness.cli.script import say
from harness.errors import JudgeError
from harness.paths import PROJECT
from harness.text import printable

HOME = Path("share", "knight-dialer")
COMMANDS = {"knight-check": "judge/check.py", "knight-submit": "judge/submit.py"}
FOLDERS = ("judge/harness", "judge/explain", "judge/expected", "fixtures", "docs")
# An install lists the files that it writes, and no others are ever removed.
MANIFEST = "judge/installed-files.txt"


def install(prefix: Path) -> None:
    home, links = prefix / HOME, prefix / "bin"
    names = [*COMMANDS.values(), "judge/environment.yml", *_shipped()]
    new = set(names) - set(_installed(home))
    taken = [links / name for name in COMMANDS if not _is_ours(links / name)]
    for path in (*taken, *(home / name for name in sorted(new))):
        if os.path.lexists(path):
            whose = "is yours, another program's, or from a very old install"
            raise JudgeError(f"{path} {whose}; move it or its folder away, or change PREFIX")
    _remove(prefix)
    for name in names:
        (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / MANIFEST).write_bytes(b"".join(os.fsencode(name) + b"\n" for name in names))
    for name in names:
        shutil.copyfile(PROJECT / name, home / name)
        compileall.compile_file(home / name, quiet=2)  # Its user may not be allowed to write here.
    links.mkdir(exist_ok=True)
    for name, script in COMMANDS.items():
        (home / script).chmod(0o755)
        (links / name).symlink_to(os.path.relpath(home.resolve() / script, links.resolve()))
    say(printable(f"Installed {' and '.join(COMMANDS)} in {links}"))
    on_path = (Path(folder).resolve() for folder in os.get_exec_path())
    if links.resolve() not in on_path:
        say("That folder is not on your PATH: add it in your shell's profile.")


def uninstall(prefix: Path) -> None:
    was_there = bool(_installed(prefix / HOME))
    _remove(prefix)
    say(printable(f"{'Removed them from' if was_there else 'They are not installed in'} {prefix}"))
    if (prefix / HOME).exists():
        say(printable(f"Kept {prefix / HOME}, which holds files that were not installed."))


def _shipped() -> list[str]:
    paths = (path for folder in FOLDERS for path in (PROJECT / folder).rglob("[!.]*"))
    files = (path for path in paths if path.is_file() and path.suffix != ".pyc")
    return sorted(str(path.relative_to(PROJECT)) for path in files)


def _installed(home: Path) -> list[str]:
    if not (home / MANIFEST).exists():
        return []
    names = map(os.fsdecode, (home / MANIFEST).read_bytes().splitlines())
    return [name for name in names if name and name[0] != "/" and ".." not in Path(name).parts]


def _remove(prefix: Path) -> None:
    for link in filter(_is_ours, (prefix / "bin" / name for name in COMMANDS)):
        link.unlink()
    home = prefix / HOME
    for name in map(Path, (*_installed(home), MANIFEST)):
        caches = list((home / name.parent).glob(f"__pycache__/{name.stem}.*.pyc"))
        for path in (home / name, *caches):
            path.unlink(missing_ok=True)
        for folder in (name.parent / "__pycache__", *name.parents):
            with contextlib.suppress(OSError):  # It is not empty yet, or holds the user's files.
                (home / folder).rmdir()


def _is_ours(link: Path) -> bool:
    return link.is_symlink() and os.readlink(link).endswith(f"{HOME.name}/{COMMANDS[link.name]}")
