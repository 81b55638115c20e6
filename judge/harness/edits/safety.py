"""Edited copies run with the user's rights, so a source that could do harm gets none."""

from __future__ import annotations

import re

from harness.edits.syntax import Code

# An `open` is harmless if it is only a variable, or has no mode, or has one that reads.
OPENS_TO_WRITE = (
    r"""\b(?:f|fre|fd)?open(?:at|64)?\((?![^,()]+(?:\)|, ?(?:["']r[bt]?["']|encoding)))"""
    r"|\bfopen\b(?!\()"
)
C_FAMILY = (
    rf"{OPENS_TO_WRITE}|(?<![.>])\bremove\b(?!\(.{{0,40}}begin)|\b(?:o?fstream|filebuf|filesystem"
    r"|unlink(?:at)?|rename(?:at)?|rmdir|mkdir|creat|f?truncate|(?:sym)?link(?=\(\")|chmod|mkstemp"
    r"|system|popen|v?fork|exec[lv]p?e?|posix_spawnp?|kill|socket|syscall|dlopen|_*asm_*)\b"
)
RISKS = {
    "C": C_FAMILY,
    "C++": C_FAMILY,
    "Python": rf"{OPENS_TO_WRITE}|\bos\.(?!read\b|write\b|fstat|path|linesep|_exit)\w+"
    r"|\bfrom os\b|\bos as\b|\b(?:subprocess|shutil|pathlib|tempfile|multiprocessing|concurrent"
    r"|asyncio|ctypes|pty|posix|socket\w*|ssl|urllib\d?|http|requests|tornado|\w+tplib|xmlrpc"
    r"|sqlite3|shelve|dbm|zipfile|tarfile|FileIO|\w*FileHandler|filename ?=|inplace|importlib"
    r"|__import__|exec)\b",
    "Java": r"\b(?:File|Files|FileWriter|FileOutputStream|RandomAccessFile|FileChannel|exec"
    r"|ProcessBuilder|\w*Socket\w*|URL|HttpClient|java\.net|forName)\b"
    r"|\b(?:PrintWriter|PrintStream|Formatter)\((?!System\.|new )",
}


def risky_name(code: Code, language: str) -> str | None:
    """The first name of a way to write or remove files, start a process or reach the network."""
    # Comments and sentences do not count, but the body of a macro does.
    words = (each.text for each in code.tokens if each.kind != "string" or " " not in each.text)
    text = re.sub(r" ?([.(]|->) ?| (?=[,)])", r"\1", " ".join(words))
    macros = [] if code.is_python else re.findall(r"#\s*define(?:\\\n|.)*", code.text)
    found = re.search(RISKS[language], "\n".join([text, *macros]))
    return found and found[0].rstrip("( ")
