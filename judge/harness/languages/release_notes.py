"""The syntax and signatures that dredd's tools have and older ones lack, from their release notes.

Library names are not here, since library.py has tables of those.
"""

from harness.model.language import Addition

SYNTAX = "^SyntaxError"
PYTHON = (
    Addition((3, 10), "the `match` statement", SYNTAX, r"^[ \t]*match\b[^=\n]*:[ \t]*\n\s*case\b"),
    Addition((3, 10), "`:=` in an index without parentheses", SYNTAX, r"\w\[ *\w+ *:="),
    Addition(
        (3, 10), "`|` between types", r"for \|: '(?:type|[\w.]*Alias|\w+Meta|NoneType' and 'type)"
    ),
    Addition(
        (3, 10), "`zip` with `strict=`", r"zip\(\) takes no keyword", r"\bzip *\([^:]*?\bstrict *="
    ),
    Addition((3, 10), "comparing two Counters", "instances of 'Counter' and 'Counter'"),
    Addition((3, 10), "calling a `staticmethod` directly", "'staticmethod' object is not callable"),
    Addition((3, 10), "`array.index` with a start", r"array\.index\(\) takes exactly one"),
    Addition((3, 11), "`except*`", SYNTAX, r"\bexcept *\*"),
    Addition((3, 11), "`*` in an index", SYNTAX, r"\w\[(?:[^][\n]*, *)?\*\w+ *[],]"),
    Addition(
        (3, 11), r"`\1` with its default arguments", r"((?:to|from)_bytes)\(\) missing required"
    ),
    Addition(
        (3, 11),
        "`z` in a format",
        "Invalid format specifier|Unknown format code",
        r":[^{}]*z[\d.,]",
    ),
    Addition((3, 11), "a possessive or atomic pattern", r"multiple repeat|unknown extension \?>"),
    Addition(
        (3, 11),
        "`fromisoformat` on any ISO 8601 form",
        r"isoformat string: '(?:\d{8}|\d{4}-W|.*Z')",
    ),
    Addition((3, 12), "the `type` statement", SYNTAX, r"^[ \t]*type +\w+ *[=[]"),
    Addition((3, 12), "a list of type parameters", SYNTAX, r"\b(?:def|class) +\w+ *\[.*\] *[(:]"),
    Addition((3, 12), "a format for a Fraction", r"format string passed to Fraction\.__format__"),
    Addition(
        (3, 12), "a Fraction with spaces around `/`", r"for Fraction: ' *[-+]?\d+ */ *\d+\s*'"
    ),
    Addition(
        (3, 12),
        "`array[...]` as a type",
        "object is not subscriptable",
        r"\barray\[(?:int|float)\]",
    ),
    Addition((3, 12), "a slice as a key", "unhashable type: 'slice'", r"\bslice\("),
)

JAVA = (
    Addition(
        (21,), "a pattern in a `switch`", "(?:patterns in switch|switch cases).* preview feature"
    ),
    Addition((21,), "a record pattern", "", r"\b(?:case|instanceof) +[A-Z][\w.]*(?:<.*>)? *\("),
    Addition((21,), "a qualified enum constant as a `case`", "must be the unqualified name"),
    Addition(
        (21,), "a pattern that always matches", "is a subtype of pattern type|unconditional pat"
    ),
)

GCC = (
    Addition((11,), "a declaration right after a label", "a label can only be part of a statement"),
    Addition(
        (13,), "a label at the end of a block", "expected primary-exp", r"^\s*(?!default)\w+:\s*\}"
    ),
)

# GCC accepts these in any version, and clang in none.
ONLY_GCC = (
    Addition(
        (), "initialising an array whose size is a variable", r"\.c(?:c|pp):.*variable-sized object"
    ),
    Addition((), "`auto` as the type of a parameter", "'auto' not allowed in function prototype"),
    Addition(
        (),
        "`main` without its type",
        "type specifier|named 'main'",
        r"^\s*main *\(",
    ),
    Addition(
        (),
        "a mathematical function in a constant",
        r"non-constexpr function '(?:sqrt|pow|log|exp|ceil|floor|a?cos|a?tan)",
    ),
    Addition((), r"`bitset::\1`", r"no member named '(_Find_\w+)' in 'std::bitset"),
    Addition(
        (),
        "sorting with an `operator<` that is not `const`",
        r"__algorithm/(?s:.*)method is not marked const",
    ),
    Addition(
        (),
        "a function inside a function",
        r"\.c:.*function definition is not allowed here",
        r"^[ \t]+\w.*\)\s*\{",
    ),
)

NO_FUNCTION = r"\.({}) is not a function"
NODE = (
    Addition((17,), r"`\1`", NO_FUNCTION.format("at|hasOwn|replaceAll")),
    Addition((18,), r"`\1`", NO_FUNCTION.format("findLast|findLastIndex")),
    Addition((20,), r"`\1`", NO_FUNCTION.format("toSorted|toReversed|toSpliced|with")),
    Addition((21,), r"`\1`", NO_FUNCTION.format("groupBy")),
    Addition((22,), r"`\1`", NO_FUNCTION.format("union|intersection|(?:symmetricD|d)ifference")),
    Addition(
        (22,), r"`\1`", NO_FUNCTION.format("is(?:Subset|Superset)Of|isDisjointFrom|fromAsync")
    ),
    Addition(
        (22,),
        r"`\1` on an iterator",
        r"(?:keys|values|entries)\(\.\.\.\)"
        + NO_FUNCTION.format("map|filter|reduce|forEach|some|every|find|take|drop|toArray"),
    ),
    Addition((22,), "`import` in a .js file", "Cannot use import statement outside a module"),
)

# A Mac has Bash 3.2 and Ruby 2.6.
BASH = (
    Addition((4, 0), "an associative array", r"-A: invalid option"),
    Addition((4, 0), r"`\1`", "(mapfile|readarray): command not found"),
    Addition((4, 0), "changing a variable's case", r"(?:,|\^)\}.*bad substitution"),
    Addition((4, 3), "a negative index", "bad array subscript", r"\[-\d"),
    Addition((4, 3), "a reference to a variable", "-n: invalid option"),
)
RUBY = (
    Addition(
        (2, 7), r"`\1`", r"undefined (?:local variable or )?method .(tally|filter_map|produce|_1)'"
    ),
    Addition((2, 7), "pattern matching", "syntax error", r"^\s*in\b"),
    Addition((3, 0), "a method without `end`", "syntax error", r"\bdef +\w+(?:\(.*\))? += "),
    Addition(
        (3, 2), "`Set` without its `require`", r"uninitialized constant Set\b|method .to_set'"
    ),
)
GO = (
    Addition((1, 21), r"`\1`", r"undefined: (min|max|clear)\b"),
    Addition((1, 21), r"the package `\1`", r"package (slices|maps|cmp) is not in"),
    Addition((1, 22), "`range` over a number", r"cannot range over .*\bint\b"),
)
RUST = (Addition((1, 87), r"the feature `\1`", r"use of unstable library feature .(\w+)"),)
