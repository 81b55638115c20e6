"""From a challenge's page to its sample, and on to a verdict."""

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
            ("#Input", "N M\n", "1\n", "#Output", "{sum}\n", "2\n", "#Submission", "git push\n"),
            ("#Input", "1\n", "Each has this format:", "N\n", "#Output", "2\n", "A\n...\n"),
            ("#Input", "1\n", "#Output", "Here is an example:", "2\n", "Or else print:", "-\n"),
            ("#Input", "1\n", "#Output", "For example, 9 gives:", "18\n", "So we get:", "2\n"),
        ):
            self.assertEqual(samples_in(page(*parts)), [("1\n", "2\n")], parts)

    def test_several_samples_are_paired_in_order(self):
        for parts in (
            "#Sample Input 1|1\n|#Sample Output 1|2\n|#Sample Input 2|3\n|#Sample Output 2|6\n",
            "#Example Input|1\n|3\n|#Example Output|2\n|Another example:|6\n",
            "#Example 1|#Input|1\n|#Output|2\n|#Example 2|#Input|3\n|#Output|6\n",
        ):
            self.assertEqual(samples_in(page(*parts.split("|"))), [("1\n", "2\n"), ("3\n", "6\n")])

    def test_a_block_reads_as_a_browser_shows_it(self):
        html = (
            "<h2>Input</h2><pre>\r\n  <b>a</b> &quot;&lt;b&gt;&#39;\r\n\r\n\tc&nbsp;d <br>e</pre>"
        )
        html += "<h2>Output</h2><pre><div>1</div><div>2</div>\n\n</pre>"
        self.assertEqual(samples_in(html), [("  a \"<b>'\n\n\tc d \ne\n", "1\n2\n")])

    def test_what_is_unsure_is_refused(self):
        for html, cause in (
            (page("#Welcome", "1\n"), "no sample"),
            (page("#Input", "In this form:", "N\n", "#Output", "{sum}\n"), "no sample"),
            (page("#Input", "1\n", "#Output", "Print it."), "1 input and 0 outputs"),
            (page("#Input", "3   # the size\n", "#Output", "2\n"), "may be a remark"),
            (page("#Input", "\udce9\n", "#Output", "2\n"), "not UTF-8"),
            ('<form><input name="p" type="password"></form>', "login"),
        ):
            with self.assertRaisesRegex(JudgeError, cause):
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
        result = self.make("check", f"SAMPLE={moved.origin}/a$b")
        self.assertRegex(result.stdout, r"(?s)^Saved input.txt:\n  4\n  5\n.*Result Success")
        whole = {"program.py": DOUBLES, "input.txt": "4\n5\n", "output.txt": "8\n10\n"}
        self.assertEqual((self.files(), moved.uploads[0].path), (whole, "/a$b"))
        self.assertIn("already in input.txt", self.check("--sample", server.url).stdout)
        self.assertEqual((self.report()["result"], self.files()), ("Success", whole))

    @quick
    def test_it_saves_without_a_program_and_never_overwrites(self):
        self.case(".", "1\n", "2\n")
        (self.folder / "output2.txt").symlink_to(self.folder / "nowhere")
        self.assert_no_verdict(self.saved(PAGE), "there is no program")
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
            (local.as_uri(), "only an http or https"),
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
    def test_a_page_cannot_settle_blank_lines_at_the_end(self):
        self.write("program.py", f"{DOUBLES}print()")
        for result in (self.saved(PAGE), self.check()):
            self.assert_no_verdict(result, "the page cannot settle it", "output.txt")
        self.write("wrong.py", f"{DOUBLES}print(0)")
        self.assertEqual(self.report("wrong.py", "--quick")["result"], "Wrong Answer")
        self.write("output.txt", "8\n10\n\n")
        self.assertEqual(self.report()["result"], "Success")
