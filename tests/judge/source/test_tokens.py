"""Reading a source."""

import random
import unittest

import support  # noqa: F401

from explain.source.statements import Code
from explain.source.tokens import Tokens, closing_brace
from harness.languages.languages import BY_EXTENSION


class Reading(unittest.TestCase):
    def test_python_gives_the_same_tokens_under_every_version(self):
        text = '\ufeffs = f"{a!r:>{w}} \u00e9" # b\r\nif s \\\n  and t: u = 1\n'
        code = Code(text, is_python=True)
        words = ["s", "=", 'f"{a!r:>{w}} \u00e9"', "if", "s", "and", "t", ":", "u", "=", "1"]
        self.assertEqual([token.text for token in code.tokens], words)
        self.assertEqual([code[each.first] for each in code.root.walk()], ["s", "if", "u"])

    def test_declared_names_are_found_in_each_language_with_braces(self):
        for text, names in (
            ("int f(char **a, int b[]) { struct p *c, d; for (int i;;) a = b; }", "f a b c d i"),
            ("void f(set<int> &s) { map<int, vector<T>> m; auto [k, v] = g(s); }", "f s m k v"),
            ("class A { static int f(int[] a) throws E { final List<B> b = a; } }", "f a b"),
        ):
            code = Code(text, is_python=False)
            self.assertEqual([code[index] for index in sorted(code.declared_names)], names.split())

    def test_the_quick_search_for_a_closing_brace_agrees_with_the_tokens(self):
        chooser = random.Random(7)
        pieces = ("{ a; }", "{ { } }", '"}"', "'{'", "/* } */", "// {\n", "\n#define B }\n", "x")
        for _ in range(200):
            text = f"{{ {' '.join(chooser.choices(pieces, k=6))} }} {{ }}"
            code = Tokens(text, is_python=False)
            self.assertEqual(closing_brace(text, 0), code.tokens[code.partner[0]].start, text)

    def test_a_comment_is_blanked_and_its_look_alikes_stay(self):
        for extension, code, comment in (
            (".c", "a = '\"', \"//\", 1'000; ", "/* it's */ // \"b"),
            (".rs", "fn f<'a>(s: &'a str) {} ", "// it's"),
            (".py", 'a = \'#\', """\n#"""\n', "'''b''' # it's"),
            (".js", "a = `//`, '/*'; ", "// b"),
            (".sh", "echo $# ${#a} '#' \\' ", "# it's"),
            (".rb", 'puts "#{a}" ', "# b"),
            (".hs", 'f\' = "--" ', "{- b -} -- c"),
            (".ml", 'let a = "(*" ', "(* b *)"),
            (".lisp", '\'(#\\; ";") ', "#| b |# ; c"),
        ):
            blanked = BY_EXTENSION[extension].without_comments(code + comment)
            self.assertEqual(blanked, code + " " * len(comment))
