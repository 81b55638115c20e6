"""From a challenge's page to its sample, and on to a verdict."""

import gzip
import os
import unittest
from unittest import mock

from fake_dredd import FakeDredd, reply
from support import ScriptTest, quick

from harness.errors import JudgeError
from harness.sample import fetching
from harness.sample.page import samples_in

DOUBLES = "for line in open(0):\n    print(2 * int(line))\n"


def page(*parts):
    """A part is a heading if it starts with #, a block if it ends with a newline, or else prose."""
    html = "<html><script>x = '<pre>no</pre>'</script>"
    for part in parts:
        if part.startswith("#"):
            html += f'<h3>{part[1:]}<a href="#">&para;</a></h3>\n'
        elif part.endswith("\n"):
            html += f"<div><pre><span></span><code>{part}</code></pre></div>\n"
        else:
            html += f"<p>{part}</p>\n"
    return html


PAGE = page("#Input", "4\n5\n", "#Output", "8\n10\n")


class Pages(unittest.TestCase):
    def test_the_sample_is_told_from_the_other_blocks(self):
        for parts in (
            ("x\n", "#Input", "N\n", "#Example Input", "1\n", "#Output", "#Sample output:", "2\n"),
            ("#Example Input", "1\n", "#Example Output", "2\n", "If there is none, print:", "-\n"),
            ("#Input", "1\n", "#Output", "{sum}\n", "2\n", "#Submission", "git push\n"),
            ("#Input", "1\n", "Each has this format:", "N\n", "#Output", "2\n", "A\n...\n"),
            ("#Input", "1\n", "#Output", "Here is an example:", "2\n", "Or else print:", "-\n"),
        ):
            self.assertEqual(samples_in(page(*parts)), [("1\n", "2\n")], parts)

    def test_each_input_gets_its_own_output(self):
        for parts in (
            "#Sample Input 1|1\n|#Sample Output 1|2\n|#Sample Input 2|3\n|#Sample Output 2|6\n",
            "#Sample Input 1|1\n|#Sample Input 2|3\n|#Sample Output 1|2\n|#Sample Output 2|6\n",
            "#Example 1|#Input|1\n|#Output|2\n|#Example 2|#Input|3\n|#Output|6\n",
        ):
            self.assertEqual(samples_in(page(*parts.split("|"))), [("1\n", "2\n"), ("3\n", "6\n")])
        empty = page("#Input", "\n", "#Output", "0\n", "#Input", "4\n", "#Output", "\n")
        self.assertEqual(samples_in(empty), [("\n", "0\n"), ("4\n", "")])

    def test_a_block_reads_as_a_browser_shows_it(self):
        html = "<![if !IE]><![ ]><h2>Input</h2><div hidden><div></div><pre>no</pre></div>"
        html += "<pre>\r\n  <b>a</b> &quot;&lt;b&gt;&#39;\r\n\r\n\tc&nbsp;d <br>e\n\n</pre>"
        html += '<h2>Output</h2><pre><span style="color: #666">1</span>\n2\n\n</pre>'
        self.assertEqual(samples_in(html), [("  a \"<b>'\n\n\tc d \ne\n\n", "1\n2\n")])

    def test_every_spelling_of_a_line_break_ends_one_line(self):
        html = page("#Input", "1<br>2<br/>3</br>4\n", "#Output", "5\n")
        self.assertEqual(samples_in(html), [("1\n2\n3\n4\n", "5\n")])

    def test_only_what_a_browser_hides_is_passed_over(self):
        for attributes in ('class="wide hidden-print"', 'title="a hidden gem"'):
            self.assertEqual(samples_in(f"<div {attributes}>{PAGE}</div>"), samples_in(PAGE))
        for attributes in ('class="hidden"', "hidden", 'style="display: none"'):
            hidden = f"<div {attributes}><pre>9</pre></div>"
            self.assertEqual(samples_in(PAGE + hidden), samples_in(PAGE))

    def test_tags_that_are_never_closed_do_not_hold_it_up(self):
        for junk in ("<a ", '<a b="', "<!--", "</", "<?", "<!["):
            self.assertEqual(samples_in(PAGE + junk * 300_000), [("4\n5\n", "8\n10\n")])

    def test_what_would_need_a_guess_is_refused(self):
        def output(*blocks):
            return page("#Example Input", "1\n", "#Example Output", *blocks)

        for html, cause in (
            (page("#Welcome", "1\n"), "no sample"),
            (page("#Input", "In this form:", "N\n", "#Output", "{sum}\n"), "no sample"),
            (output("Print it."), "1 input and 0 outputs"),
            (output("2\n", "Another example:", "3\n"), "2 blocks under `Example Output`"),
            (page("#Input", "1\n", "#Output", "2\n", "If none, print:", "-\n"), "2 blocks"),
            (page("#Input", "1\n", "#Output", "{n}\n", "If none, print:", "-\n"), "0 outputs"),
            (page("#Input", "An example:", "1\n2\n", "4\n5\n", "#Output", "2\n"), "2 blocks"),
            (page("#Input", "1\n", "Read it so:", "input()\n", "#Output", "2\n"), "2 blocks"),
            (page("#Input", "1\n", "#Output", "2\n", "An example of a loop:", "do\n"), "2 blocks"),
            (page("#Input", "n\n", "#Output", "x\n", "#Example", "1\n", "2\n"), "could each be"),
            (page("#Input 1", "1\n", "#Output 2", "2\n"), "which output belongs"),
            (page("#Output", "1\n", "#Input", "2\n"), "which output belongs"),
            (output("3   # the size\n"), "may be a remark"),
            (output("8\n...\n"), "cut short"),
            (output("8\u200b\n"), "invisible character"),
            (output("\udce9\n"), "not UTF-8"),
            (output('<span class="linenos">1</span>8\n'), "markup"),
            (output("8<span hidden>Copy</span>\n"), "markup"),
            (output("<ol><li>8</li></ol>\n"), "markup"),
        ):
            with self.assertRaisesRegex(JudgeError, f"{cause}.*by hand"):
                samples_in(html)

    def test_what_is_not_the_page_itself_is_named(self):
        for html, cause in (
            ('<form><input name="p" type="password"></form>', "login"),
            (f"MIME-Version: 1.0\nContent-Type: multipart/related;\n\n{PAGE}", "MHTML"),
            (PAGE.replace("<", "&lt;"), "view of the page's source"),
            (gzip.compress(PAGE.encode()).decode(errors="surrogateescape"), "compressed"),
        ):
            with self.assertRaisesRegex(JudgeError, f"{cause}.*Save the page"):
                samples_in(html)


class Saving(ScriptTest):
    def serve(self, respond):
        server = FakeDredd(respond)
        self.addCleanup(server.stop)
        return server

    def files(self):
        return {path.name: path.read_text() for path in self.folder.iterdir() if path.is_file()}

    def saved(self, html, *more):
        return self.check("--sample", self.write("../page.html", html), *more)

    @quick
    def test_one_command_gives_a_verdict_and_the_next_needs_no_page(self):
        server = self.serve(reply(200, PAGE.encode()))
        moved = self.serve(reply(301, Location=server.url))
        self.write("program.py", DOUBLES)
        result = self.make("check", f"SAMPLE={moved.origin}/a$b é")
        self.assertRegex(result.stdout, r"(?s)^Saved input.txt:\n  4\n  5\n.*Result Success")
        whole = {"program.py": DOUBLES, "input.txt": "4\n5\n", "output.txt": "8\n10\n"}
        self.assertEqual((self.files(), moved.uploads[0].path), (whole, "/a$b%20%C3%A9"))
        self.assertIn("already in input.txt", self.check("--sample", server.url).stdout)
        self.assertEqual((self.report()["result"], self.files()), ("Success", whole))

    @quick
    def test_it_saves_without_a_program_and_never_overwrites(self):
        self.case(".", "1\n", "2\n")
        (self.folder / "output2.txt").symlink_to(self.folder / "nowhere")
        result = self.saved(PAGE)
        self.assert_no_verdict(result, "there is no program")
        self.assertIn("not from this page: `input.txt`.", result.stdout)
        self.assertEqual(self.files()["input.txt"] + self.files()["input3.txt"], "1\n4\n5\n")
        self.assertFalse((self.folder / "nowhere").exists())

    @quick
    def test_it_saves_beside_a_named_program_and_completes_a_lone_input(self):
        self.write("mine/input.txt", "4\r\n5\r\n")
        self.assertEqual(
            self.saved(PAGE, self.write("mine/a.py", DOUBLES), "--json").stdout[0], "{"
        )
        self.assertCountEqual(os.listdir(self.folder / "mine"), ["a.py", "input.txt", "output.txt"])

    @quick
    def test_a_pages_text_never_reaches_the_terminal_raw(self):
        result = self.saved(page("#Input", "\x1b[2J\n", "#Output", "../x\n"))
        self.assertIn(r"  \x1b[2J", result.stdout)
        self.assertCountEqual(self.files(), ["input.txt", "output.txt"])

    @quick
    def test_a_page_that_cannot_be_had_saves_nothing(self):
        self.write("program.py", DOUBLES)
        local = self.write("../page.html", PAGE)
        closed = FakeDredd(None)
        closed.stop()
        for url, cause in (
            (self.serve(reply(404, PAGE.encode())).url, "HTTP 404"),
            (self.serve(reply(401)).url, "login"),
            (self.serve(reply(302, Location="/again")).url, "redirects more than"),
            (self.serve(reply(302, Location=local.as_uri())).url, "only an http or https"),
            (self.serve(reply(200, bytes((8 << 20) + 1))).url, "larger than 8 MiB"),
            ("ftp://127.0.0.1/page.html", "only an http or https"),
            (closed.url.replace("//", "//me:secret@"), "without a login"),
            (closed.url, "cannot be fetched"),
            ("missing.html", "No such file"),
        ):
            self.assert_no_verdict(self.check("--sample", url), "nothing was saved", cause)
        silent = self.serve(lambda handler: handler.server.stopping.wait())
        with mock.patch.object(fetching, "SECONDS", 0.2):
            self.assert_no_verdict(self.check("--sample", silent.url), "within 0.2 s")
        self.assertEqual(list(self.files()), ["program.py"])

    @quick
    def test_a_sample_whose_answer_was_given_its_blank_line_is_not_saved_again(self):
        self.case(".", "4\n5\n", "8\n10\n\n")
        self.write("program.py", f"{DOUBLES}print()")
        self.assertRegex(self.saved(PAGE).stdout, r"(?s)already in \S+ and \S+\nCheck.*Result Succ")

    def test_a_saved_page_can_be_named_by_its_address(self):
        self.check("--sample", self.write("../my page.html", PAGE).as_uri())
        self.assertEqual(self.files(), {"input.txt": "4\n5\n", "output.txt": "8\n10\n"})
