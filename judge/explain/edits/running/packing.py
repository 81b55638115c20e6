"""Packs each language's mutants into a batch.

Mutants of a C or C++ program go into one file. head_start.py supplies the runner.

A mutant has its own definitions only from its edit on, and stands where the source would go on:

    definition 1
        the mutants with an edit in definition 2, each with its own 2 and 3
    definition 2
        the mutants with an edit in definition 3, each with its own 3

C++ keeps a mutant's names apart with a namespace, and C with macros that rename them.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from explain.source.statements import Code, Statement
from explain.source.tokens import Tokens, closing_brace
from harness.languages.languages import command
from harness.model.source import Source
from harness.run.program import Program
from harness.text import common_length, encode

DATA = "../data"  # The batch's own folder, as the compiler sees it.
# A mutant must end itself, and not the JVM that runs all the others.
JAVA_EXIT = r"\b(?:java\.lang\.)?System\s*\.\s*exit\s*\("
RUNNERS_EXIT = '((java.util.function.IntConsumer) System.getProperties().get("exit")).accept('
INCLUDE_OR_PRAGMA = r"(?m)^[ \t]*#[ \t]*(?:include|pragma).*"
MACRO_NAME = r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)"


class Mutant(NamedTuple):
    number: int
    text: str
    shared: int = 0  # This much of its start is not its own, but is compiled once for all.


class Packed(NamedTuple):
    runner: Source
    compile: str
    files: dict[str, str]  # They go into the batch's own folder.


def in_one_group(_unedited: str, texts: dict[int, str]) -> list[Mutant]:
    return [Mutant(number, text) for number, text in texts.items()]


class Packer(NamedTuple):
    pack: Callable[[Program, str, list[Mutant]], Packed]
    spare_bytes: int = 96 << 20  # The memory that any batch may use.
    grouped: Callable[[str, dict[int, str]], list[Mutant]] = in_one_group


def runner(name: str) -> Source:
    return Source(name, (Path(__file__).with_name("runners") / name).read_bytes())


def pack_python(original: Program, unedited: str, mutants: list[Mutant]) -> Packed:
    """NULs separate the fields, since the runner would take longer to load `json` than to start."""
    driver = original.language.driver
    texts = [unedited, Path(driver).read_text(encoding="utf-8") if driver else ""]
    modules = re.findall(r"(?m)^(?:import|from) (\w+)", "\n".join(texts))
    fields = [original.file_name, driver, " ".join(modules)]
    for mutant in mutants:
        fields += [str(mutant.number), mutant.text.replace("\0", r"\0")]
    return Packed(runner("runner.py"), "", {"mutants.txt": "\0".join(fields)})


def pack_java(original: Program, _unedited: str, mutants: list[Mutant]) -> Packed:
    """Packs each mutant into a package of its own."""
    files = {}
    for mutant in mutants:
        text = re.sub(JAVA_EXIT, RUNNERS_EXIT, mutant.text)
        files[f"mutant{mutant.number}/{original.file_name}"] = (
            f"package mutant{mutant.number};{text}"
        )
    files["sources.txt"] = "\n".join(["Runner.java", *(f"{DATA}/{name}" for name in files)])
    files["main.txt"] = command(original.language.run, original.file_name)[-1]
    files["Build.java"] = runner("Build.java").text
    return Packed(runner("Runner.java"), f"java {DATA}/Build.java {DATA}/sources.txt", files)


def grouped_by_start(unedited: str, texts: dict[int, str]) -> list[Mutant]:
    starts = _places_to_branch(Code(unedited, is_python=False))
    mutants = []
    for number, text in texts.items():
        same = common_length(unedited, text)
        mutants.append(Mutant(number, text, max(start for start in starts if start <= same)))
    return mutants


def pack_c(original: Program, unedited: str, mutants: list[Mutant], *, is_c: bool = True) -> Packed:
    macros = re.findall(MACRO_NAME, unedited)
    parts = [*_headers(unedited), *(f"#undef {name}" for name in macros)]
    done = 0
    for shared in sorted({mutant.shared for mutant in mutants}):
        parts += ['#line 1 "shared"', re.sub(INCLUDE_OR_PRAGMA, "", unedited[done:shared])]
        renamed = _defined_names(Code(unedited[shared:], is_python=False)) if is_c else None
        parts += [
            _own_part(mutant, macros, renamed) for mutant in mutants if mutant.shared == shared
        ]
        done = shared
    parts.append(_table_of_mains(mutants, "_" if is_c else "::"))
    text = encode("\n".join(parts))
    main = Source(f"mutants{original.source.extension}", text, language=original.language)
    return Packed(main, quick_compile(original), {})


def quick_compile(original: Program) -> str:
    return original.compile_command.replace("-O2", "-w")


def _headers(text: str) -> list[str]:
    """The includes, with the other directives, which decide what is included and how."""
    directives = (text[start:end] for start, end in Tokens(text, is_python=False).directives)
    return [each for each in directives if not re.match(r"#\s*pragma", each)]


def _own_part(mutant: Mutant, macros: list[str], renamed: list[str] | None) -> str:
    name = f"mutant{mutant.number}"
    text = _with_explicit_return(re.sub(INCLUDE_OR_PRAGMA, "", mutant.text[mutant.shared :]))
    lines = [f'#pragma push_macro("{macro}")' for macro in macros]
    if renamed is None:
        lines += [f'#line 1 "{name}"', f"namespace {name} {{", text, "}"]
    else:
        lines += [f"#define {each} {name}_{each}" for each in renamed]
        lines += [f'#line 1 "{name}"', text, *(f"#undef {each}" for each in renamed)]
    lines += [f'#pragma pop_macro("{macro}")' for macro in macros]
    return "\n".join(lines)


def _table_of_mains(mutants: list[Mutant], joint: str) -> str:
    numbers = {mutant.number for mutant in mutants}
    mains = (
        f"(void (*)(void))mutant{number}{joint}main" if number in numbers else "0"
        for number in range(max(numbers) + 1)
    )
    return f'#line 1 "table"\n#undef main\nvoid (*knight_mutants[])(void) = {{{",".join(mains)}}};'


def _places_to_branch(code: Code) -> list[int]:
    """The offsets at which a mutant's own part may start. A shared definition must not use a name
    that is defined further down, or it would miss the mutant's edit there."""
    places = [0]
    last_defined = {code[index]: index for index in _definitions(code)}
    for statement in code.root.body:
        words = {code[index] for index in range(statement.first, statement.last + 1)}
        if "main" in words or any(last_defined.get(word, 0) > statement.last for word in words):
            break
        end = code.tokens[statement.last].end
        if _is_complete(code, statement) and not _is_under_a_condition(code.text[:end]):
            places.append(end)
    return places


def _is_complete(code: Code, statement: Statement) -> bool:
    """Whether a definition ends here. A struct goes on past its brace, to a semicolon."""
    ends_with_a_brace = code[statement.head] == ")" or code[statement.first] == "namespace"
    return ends_with_a_brace or code[statement.last] == ";"


def _is_under_a_condition(before: str) -> bool:
    return len(re.findall(r"#\s*if", before)) > len(re.findall(r"#\s*endif", before))


def _defined_names(code: Code) -> list[str]:
    return list(dict.fromkeys(code[index] for index in _definitions(code)))


def _definitions(code: Code) -> list[int]:
    """The tokens that name something which the file defines outside its functions."""
    indexes = (index for index, token in enumerate(code.tokens) if token.kind == "name")
    return [at for at in indexes if _is_defined_here(code, at) or _gets_an_operator(code, at)]


def _is_defined_here(code: Code, index: int) -> bool:
    opening = code.opening[index]
    is_in_an_enum = "enum" in (code[opening - 1], code[opening - 2])
    if (opening >= 0 and not is_in_an_enum) or code[index - 1] == "=":
        return False
    if code[index + 1] == "(":
        return bool(code.statement_at[index].body)
    return code[index + 1] in ("[", "=", ",", ";", "{", "}")


def _gets_an_operator(code: Code, index: int) -> bool:
    """Whether this type has an operator outside its class, which is then a part of it."""
    statement = code.statement_at[index]
    if statement.parent is not code.root or index > statement.head:
        return False
    return "operator" in (code[at] for at in range(statement.first, statement.head))


def _with_explicit_return(text: str) -> str:
    """The text with a `return` ending `main`, since only the real one may lack it."""
    main = re.search(r"(?:\bvoid\s+)?\bmain\s*\([^(){};]*\)\s*(?=\{)", text)
    if not main:
        return text
    header, end = re.sub("^void", "int", main[0]), closing_brace(text, main.end())
    return f"{text[: main.start()]}{header}{text[main.end() : end]};return 0;{text[end:]}"


PACKERS = {
    "python": Packer(pack_python),
    "c": Packer(pack_c, grouped=grouped_by_start),
    "c++": Packer(functools.partial(pack_c, is_c=False), grouped=grouped_by_start),
    "java": Packer(pack_java, spare_bytes=256 << 20),
}
