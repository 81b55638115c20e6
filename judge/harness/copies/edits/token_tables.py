"""What may replace a token, and what may be put around a value."""

COMPARISON, OPERATOR = "a different comparison", "a different operator"
CONVERSION, COPY = "a conversion", "a copy"
# For a token: the sort of change, its cost, and what may replace it, the likeliest first.
SWAPS = {
    "<": (COMPARISON, 1, "<=,>,>=,==,!="),
    "<=": (COMPARISON, 1, "<,>=,==,>"),
    ">": (COMPARISON, 1, ">=,<,<=,==,!="),
    ">=": (COMPARISON, 1, ">,<=,==,<"),
    "==": (COMPARISON, 1, "!=,<=,>=,<,>,="),
    "!=": (COMPARISON, 1, "==,<,>"),
    "+": (OPERATOR, 2, "-,*"),
    "-": (OPERATOR, 2, "+"),
    "*": (OPERATOR, 3, "+,/"),
    "/": (OPERATOR, 2, "%,*"),
    "//": (OPERATOR, 2, "/,%"),
    "%": (OPERATOR, 2, "/"),
    "+=": (OPERATOR, 2, "=,-="),
    "-=": (OPERATOR, 2, "+=,="),
    "&&": (OPERATOR, 1, "||"),
    "||": (OPERATOR, 1, "&&"),
    "and": (OPERATOR, 1, "or"),
    "or": (OPERATOR, 1, "and"),
    "!": (OPERATOR, 2, ""),
    "not": (OPERATOR, 2, ""),
    "break": ("a different jump", 2, "continue"),
    "continue": ("a different jump", 2, "break"),
    "while": ("a different keyword", 3, "if"),
    "min": ("a different function", 1, "max"),
    "max": ("a different function", 1, "min"),
}
PYTHON_SWAPS = {
    "/": (OPERATOR, 1, "//,%,*"),
    "^": (OPERATOR, 1, "**"),
    "is": (COMPARISON, 2, "=="),
    "if": ("a different keyword", 3, "elif,while"),
    "elif": ("a different keyword", 2, "if"),
    "True": ("a different value", 1, "False"),
    "False": ("a different value", 1, "True"),
    "append": ("a different method", 1, "extend"),
    "extend": ("a different method", 1, "append"),
    "print": ("a different use of the value", 4, "return"),
    "pop": ("a different method", 3, "popleft"),
    "yield": ("a different keyword", 2, "yield from"),
    "return": ("a different keyword", 4, "yield,yield from"),
    "int": (CONVERSION, 4, "float,"),
    "float": (CONVERSION, 3, "int"),
}
BRACE_SWAPS = {
    "++": (OPERATOR, 2, "--, + 1"),
    "--": (OPERATOR, 2, "++, - 1"),
    "&": (OPERATOR, 4, ""),
    "if": ("a different keyword", 3, "else if,while"),
    "else": ("a different keyword", 3, ""),
    "true": ("a different value", 1, "false"),
    "false": ("a different value", 1, "true"),
    "int": ("a different type", 4, "long,double"),
    "float": ("a different type", 2, "double,int"),
    "double": ("a different type", 4, "float,int"),
    "abs": ("a different function", 2, "fabs"),
    "print": ("a different method", 2, "println"),
    "println": ("a different method", 2, "print"),
}
# What may be put around a value, which stands at the @.
WRAPS = {
    "Python": (
        *((CONVERSION, 3.5, f"{name}(@)") for name in ("int", "str", "sorted")),
        *((COPY, 3.5, "@.copy()"), (CONVERSION, 5, "@.strip()"), ("a call", 5, "@()")),
        *((CONVERSION, 6, "''.join(map(str, @))"), ("an absolute value", 6, "abs(@)")),
    ),
    "C": (
        (CONVERSION, 5, "(double)@"),
        ("an absolute value", 5, "(@ < 0 ? -@ : @)"),
        ("a different sign", 5.5, "(-@)"),
    ),
    "C++": (
        (CONVERSION, 5, "(long long)@"),
        (CONVERSION, 5, "('0' + @)"),
        (CONVERSION, 6, "(@ - '0')"),
    ),
    "Java": (
        (CONVERSION, 5, "(long)@"),
        (CONVERSION, 5, '"" + @'),
        (COPY, 5, "new java.util.ArrayList<>(@)"),
    ),
}
