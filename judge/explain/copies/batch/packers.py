"""How each language's copies are packed into a batch."""

import json
import re

from explain.copies.batch import c_family
from explain.copies.batch.packing import DATA, Copy, Packed, Packer, runner
from harness.dredd.languages import command
from harness.run.program import Program

# A copy must end itself, and not the JVM that runs all the others.
JAVA_EXIT = r"\b(?:java\.lang\.)?System\s*\.\s*exit\s*\("
RUNNERS_EXIT = '((java.util.function.IntConsumer) System.getProperties().get("exit")).accept('


def pack_python(original: Program, unedited: str, copies: list[Copy]) -> Packed:
    given = {
        "name": original.file_name,
        "driver": original.language.driver,
        "unedited": unedited,
        "copies": {copy.number: copy.text for copy in copies},
    }
    return Packed(runner("runner.py"), "", {"copies.json": json.dumps(given)})


def pack_java(original: Program, _unedited: str, copies: list[Copy]) -> Packed:
    """Packs each copy into a package of its own."""
    files = {}
    for copy in copies:
        text = re.sub(JAVA_EXIT, RUNNERS_EXIT, copy.text)
        files[f"copy{copy.number}/{original.file_name}"] = f"package copy{copy.number};{text}"
    files["sources.txt"] = "\n".join(["Runner.java", *(f"{DATA}/{name}" for name in files)])
    files["main.txt"] = command(original.language.run, original.file_name)[-1]
    files["Build.java"] = runner("Build.java").text
    return Packed(runner("Runner.java"), f"java {DATA}/Build.java {DATA}/sources.txt", files)


PACKERS = {
    "Python": Packer(pack_python, min_seconds=0.04),
    "C": Packer(c_family.pack, min_seconds=0.01, grouped=c_family.grouped),
    "C++": Packer(c_family.pack, min_seconds=0.03, grouped=c_family.grouped),
    "Java": Packer(pack_java, min_seconds=0.2, spare_bytes=256 << 20),
}
