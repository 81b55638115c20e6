"""dredd's compilers and interpreters, and what to do about the ones on a student's machine."""

from harness.model.language import Tool

# These patterns find the errors that another version of a tool could cause.
NOT_A_TYPO = (
    r"\A(?!.*(?:expected|undeclared|redefinition|mismatched|incompatible types|[Uu]ndefined))"
    r".*\berror\b"
)
NEW_IN_THE_LIBRARY = r"is not a function|SyntaxError|NoMethodError|invalid option|bad substitution"
USUAL_ERRORS = f"{NOT_A_TYPO}|{NEW_IN_THE_LIBRARY}"
LEANER_HEADERS = r"is not a member of .std|is defined in header|did you forget to .#include"
GCC_ERRORS = rf"{LEANER_HEADERS}|No such file|label can only be part of"
ONLY_CLANG_REFUSES = r"\A.*\.c(?:c|pp):.*variable-sized object may not be initialized"
PYTHON_ERRORS = (
    r"(?m)^(?:SyntaxError: (?:invalid syntax|f-string|unterminated string)|ImportError"
    r"|ModuleNotFoundError|AttributeError: (?:module|'int' object)"
    r"|TypeError: .*(?:for \||'type' object is not subscriptable|keyword argument))"
)


# On a Mac, `gcc` and `g++` are clang. It refuses these, and GCC 13 only warns about them.
CLANG_ERRORS_IN_C = (
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "incompatible-function-pointer-types",
    "return-mismatch",
    "return-type",
)
CLANG_ERRORS_IN_CPP = ("c++11-narrowing", "register", "reserved-user-defined-literal")
# GCC 14 made errors of six warnings about old C, such as a call without its header.
OLD_C = 14, "-fpermissive"
# GCC 15 looks for errors in templates that are never used.
UNUSED_TEMPLATES = 15, "-Wno-template-body"

TOOLS = {
    "C": Tool("GCC", "gcc --version", (13,), GCC_ERRORS, "gcc-13", OLD_C, CLANG_ERRORS_IN_C),
    "C++": Tool(
        "GCC", "g++ --version", (13,), GCC_ERRORS, "g++-13", UNUSED_TEMPLATES, CLANG_ERRORS_IN_CPP
    ),
    "Java": Tool("JDK", "javac --version", (21,), newer=(22, "--release 21")),
    "Python": Tool("Python", "python3 --version", (3, 12), PYTHON_ERRORS, "python3.12"),
    "Rust": Tool("Rust", "rustc --version", (1, 87)),
    "JavaScript": Tool("Node", "node --version", (22,)),
    "TypeScript": Tool("TypeScript", "tsc --version", (5, 8)),
    "Go": Tool("Go", "go version", (1, 22)),
    "Ruby": Tool("Ruby", "ruby --version", (3, 2)),
    "Bash": Tool("Bash", "bash --version", (5, 2)),
    "Haskell": Tool("GHC", "ghc --version", (9, 4)),
    "OCaml": Tool("OCaml", "ocamlc -version", (4, 14)),
    "C#": Tool("Mono", "mcs --version", (6, 8)),
    "Common Lisp": Tool("SBCL", "sbcl --version", (2, 2)),
    "Scheme": Tool("Guile", "guile --version", (2, 2)),
}
