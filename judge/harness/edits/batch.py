"""Builds and runs many copies of a program at once, far more cheaply than one by one.

A runner from runners/ reads cases.txt, which has a line `INPUT EXPECTED SECONDS` for each case,
and gets the numbers of the copies as arguments. It tries each copy until a case fails, and prints
`copy NUMBER passed COUNT done`. These results only pick out the copies that get a real check.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.edits.syntax import QUOTED, Code
from harness.errors import JudgeError
from harness.model.source import Source
from harness.run import pause, scratch
from harness.run.program import Program, Setup
from harness.run.toolchain import difference_from_dredd
from harness.run.watch import Limits
from harness.text import decode, encode

RUNNERS = Path(__file__).with_name("runners")
MEMORY_BYTES = 2 << 30
MAX_BUILDS = 6
BRACE = rf"(?xs) //[^\n]* | /\*.*?\*/ | {QUOTED} | [{{}}]"  # or text that hides one
BLAMED = r"(?m)^(?:\./)?copy(\d+)\S*:\d+:.*(?:error|required from here|requested here)"

Copies = dict[int, str]


class Test(NamedTuple):
    input: bytes
    expected: bytes
    seconds: float  # of processor time


class Project(NamedTuple):
    main: Source
    compile: str
    files: dict[str, str]


def passed_tests(
    program: Program, copies: Copies, tests: list[Test], deadline: float
) -> dict[int, int]:
    """For each copy that compiles, how many of the tests it passes before one fails."""
    limits = Limits(deadline - pause.now(), min(MEMORY_BYTES, program.limits.memory_bytes), 1 << 20)
    copies = {number: program.source.wrapped(text) for number, text in copies.items()}
    for _ in range(MAX_BUILDS):
        main, command, files = PACKERS[program.language.name](program, copies)
        batch = Program(main, program.scratch, limits, command)
        for name, text in files.items():
            (batch.folder / name).parent.mkdir(exist_ok=True)
            (batch.folder / name).write_bytes(encode(text))
        try:
            batch.start_build(deadline - pause.now())
            build = batch.build()
        except JudgeError:  # time is up
            return {}
        if build.succeeded:
            return _run(batch, list(copies), tests, deadline)
        blamed = set(map(int, re.findall(BLAMED, build.message))) & copies.keys()
        copies = {number: text for number, text in copies.items() if number not in blamed}
        if not blamed or not copies:
            break
    return {}


def _run(batch: Program, waiting: list[int], tests: list[Test], deadline: float) -> dict[int, int]:
    for number, test in enumerate(tests):
        (batch.folder / f"{number}.in").write_bytes(test.input)
        (batch.folder / f"{number}.out").write_bytes(test.expected.replace(b"\r\n", b"\n"))
    listing = "".join(f"{n}.in {n}.out {test.seconds}\n" for n, test in enumerate(tests))
    (batch.folder / "cases.txt").write_text(listing)
    results: dict[int, int] = {}
    while waiting and (seconds := deadline - pause.now()) > 0:
        with scratch.capture_file() as output:
            limits, setup = batch.limits._replace(seconds=seconds), Setup(tuple(map(str, waiting)))
            batch.run(Path(os.devnull), output, limits, setup)
            report = decode(scratch.read_at(output, 0, limits.output_bytes))
        lines = re.findall(r"(?m)^copy (\d+) passed (\d+)( done)?$", report)
        results.update((int(number), int(passed)) for number, passed, _ in lines)
        # A copy can end the runner, which then starts again after that copy.
        waiting = waiting[sum(bool(done) for _, _, done in lines) + 1 :]
    return results


def _python(program: Program, copies: Copies) -> Project:
    modules = re.findall(r"(?m)^(?:import|from) (\w+)", program.source.text)
    given = {"driver": program.source.driver, "modules": modules}
    files = {"copies.json": json.dumps({**given, **{str(n): text for n, text in copies.items()}})}
    return Project(_runner("runner.py"), "", files)


def _java(program: Program, copies: Copies) -> Project:
    files = {
        f"copy{n}/{program.file_name}": f"package copy{n};{text}" for n, text in copies.items()
    }
    options = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -XDshould-stop.ifError=FLOW"
    command = f"javac {options} -nowarn -Xmaxerrs 9999 FILE @files.txt"
    more = {
        "files.txt": "\n".join(files),
        "main.txt": program.source.driver or Path(program.file_name).stem,
    }
    return Project(_runner("Runner.java"), command, {**files, **more})


def _c_family(program: Program, copies: Copies) -> Project:
    """One file with one set of headers. C++ keeps the copies apart by namespaces, and C by
    macros that rename all that a copy defines."""
    is_c, original = program.language.name == "C", next(iter(copies.values()))
    header = r"(?m)^[ \t]*#[ \t]*(?:include|pragma|define _\w+_SOURCE).*"
    parts = [line for line in re.findall(header, original) if "pragma" not in line]
    renamed = _defined_names(Code(original, is_python=False)) if is_c else []
    macros = re.findall(r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)", original)
    unedited = re.sub(header, "", program.source.wrapped(program.source.text))
    shared, starts = ("", [0]) if is_c else _shared_start(unedited)
    parts.append(shared)
    for number, text in copies.items():
        parts.append(f'#line 1 "copy{number}"')
        parts += [f"#define {name} copy{number}_{name}" for name in renamed]
        text = _with_explicit_return(re.sub(header, "", text))
        text = text[max(at for at in starts if text.startswith(shared[:at])) :]
        parts.append(text if is_c else f"namespace copy{number} {{ {text}\n}}")
        parts += [f"#undef {name}" for name in (*renamed, *macros)]
    cast, joint = "(int (*)(int, char **))", "_" if is_c else "::"
    mains = (f"{cast}copy{n}{joint}main" if n in copies else "0" for n in range(max(copies) + 1))
    parts.append(f'#line 1 "table"\nint (*knight_copies[])(int, char **) = {{{",".join(mains)}}};')
    is_clang = "clang" in difference_from_dredd(program.language)
    command = program.language.compile.replace("-O2", "-w -pipe" + " -ferror-limit=0" * is_clang)
    main = Source(f"copies{program.source.extension}", encode("\n".join(parts)))
    return Project(main, f"{command} runner.c", {"runner.c": _runner("runner.c").text})


def _shared_start(text: str) -> tuple[str, list[int]]:
    """The first definitions of a C++ source, and the offset after each. They are compiled once,
    and a copy repeats them only from its edit on."""
    code, starts = Code(text, is_python=False), [0]
    for each in code.root.body:
        end = code.tokens[each.last].end
        is_a_prototype = not each.body and code[each.last - 1] == ")"
        if is_a_prototype or re.search(r"#|\b(main|struct|class|enum|operator)\b", text[:end]):
            break
        starts.append(end)
    return text[: starts[-1]], starts


def _with_explicit_return(text: str) -> str:
    """Only the real `main` may end without a `return`."""
    main = re.search(r"(?:\bvoid\s+)?\bmain\s*\([^(){};]*\)\s*(?=\{)", text)
    if not main:
        return text
    depth = 0
    for token in re.compile(BRACE).finditer(text, main.end()):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            header, body = re.sub("^void", "int", main[0]), text[main.end() : token.start()]
            return f"{text[: main.start()]}{header}{body};return 0;{text[token.start() :]}"
    return text


def _defined_names(code: Code) -> list[str]:
    names = []
    for index, token in enumerate(code.tokens):
        statement, opening = code.statement_at[index], code.opening[index]
        in_an_enum = "enum" in (code[opening - 1], code[opening - 2])
        is_defined = code[index + 1] in ("[", "=", ",", ";", "{", "}") or (
            code[index + 1] == "(" and bool(statement.body)
        )
        is_a_value = code[index - 1] == "="
        if token.kind == "name" and (opening < 0 or in_an_enum) and is_defined and not is_a_value:
            names.append(token.text)
    return list(dict.fromkeys(names))


def _runner(name: str) -> Source:
    return Source(name, (RUNNERS / name).read_bytes())


PACKERS: dict[str, Callable[[Program, Copies], Project]] = {
    "Python": _python,
    "C": _c_family,
    "C++": _c_family,
    "Java": _java,
}
