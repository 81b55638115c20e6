"""What check.py may be given: a source, a folder or a saved output."""

import json
import os
import re
import shutil

from support import ANSWER, EXAMPLE, RIGHT, SAMPLES, ScriptTest, quick, script

from harness.paths import PROJECT


class Sources(ScriptTest):
    @quick
    def test_a_folder_holds_one_program(self):
        self.write("challenge08/program.py", RIGHT.read_text())
        self.write("challenge08/program.py~", "")
        self.assertEqual(self.report("challenge08", "--fixtures", EXAMPLE)["result"], "Success")
        self.write("challenge08/program.c", "")
        self.assert_no_verdict(self.check("challenge08"), "program.c, program.py")

    def test_an_odd_folder_does_no_harm_and_an_odd_name_gets_no_verdict(self):
        right = (SAMPLES / "success" / "right.c").read_text()
        program = self.write("my dir's Σ/a.c", right)
        self.assertEqual(self.report(program, "--fixtures", EXAMPLE)["result"], "Success")
        for name, fault in (
            ("it's.c", "shell character"),
            ("a b.c", "a space"),
            ("-o.c", "a dash"),
        ):
            self.write(name, right)
            before = sorted(self.folder.rglob("*"))
            self.assertRegex(self.refusal(name)["error"], f"{fault}.*rename it to `program.c`")
            self.assertEqual(sorted(self.folder.rglob("*")), before)

    @quick
    def test_make_passes_a_path_as_text(self):
        source = self.write("$(shell touch made) `touch made`;'\"/program.py", RIGHT.read_text())
        result = self.make("check", f"SRC={source}")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("Score 6.00 / 6.00", result.stdout)

    def test_a_tilde_that_the_shell_left_means_home(self):
        self.write("program.sh", "")
        report = self.report("~/program.sh", "--fixtures", EXAMPLE, env={"HOME": str(self.folder)})
        self.assertEqual(report["result"], "Wrong Answer")

    @quick
    def test_an_unknown_extension_is_dredds_verdict(self):
        report = self.report(self.write("program.txt", ""))
        self.assertEqual(report["result"], "Unable to determine language for program.txt")
        self.assertEqual((report["score"], report["status"], report["cases"]), (1, 1, []))

    @quick
    def test_a_source_is_compiled_once_as_dredd_does_and_once_with_checks(self):
        log = self.folder / "log"
        self.write(
            "bin/gcc", f'#!/bin/sh\necho "$@" >> "{log}"\nexec {shutil.which("gcc")} "$@"'
        ).chmod(0o755)
        source = self.write("program.c", "int main(void) {}")
        report = self.report(
            source,
            "--problem",
            "dialer",
            "--quick",
            env={"PATH": f"{self.folder}/bin:{os.environ['PATH']}"},
        )
        self.assertEqual(len(report["cases"]), 15)
        _, checked, dredds = sorted(log.read_text().splitlines())  # the first asks its version
        self.assertRegex(dredds, "^-std=gnu17 -O2 -o program program.c -lm")
        self.assertIn("-fsanitize=address,undefined", checked)

    @quick
    def test_the_judges_own_failure_is_no_verdict(self):
        self.assert_no_verdict(self.check("missing.py"), "missing.py: No such file")
        self.assert_no_verdict(self.check("."), "there is no program.*")
        self.assert_no_verdict(self.check("/dev/zero"), "not a regular file")
        self.assert_no_verdict(self.check(RIGHT, "--timeout", "nan"), "--timeout")
        self.assert_no_verdict(self.check(RIGHT, "--memory", "1.5"), "--memory")
        self.assert_no_verdict(self.check(RIGHT, "--output", "-"), "not both")
        self.assert_no_verdict(self.check("--fast\x1b"), "unknown flag --fast;")

    @quick
    def test_a_missing_or_broken_compiler_is_no_verdict(self):
        source, env = self.write("program.java", ""), {"PATH": str(self.folder / "bin")}
        self.assert_no_verdict(self.check(source, env=env), "javac is not on PATH: install a JDK")
        for tool in ("javac", "java"):
            self.write(f"bin/{tool}", "#!/bin/sh\necho no runtime >&2; exit 1").chmod(0o755)
        self.assert_no_verdict(self.check(source, env=env), "no runtime", "install a JDK")


class Version(ScriptTest):
    @quick
    def test_both_commands_give_the_crates_version(self):
        version = re.search(r'(?m)^version = "(.*)"', (PROJECT / "Cargo.toml").read_text())[1]
        for name in ("check.py", "submit.py"):
            self.assertEqual(self.execute(script(name, "--version")).stdout, f"{name} {version}\n")


class SavedOutputs(ScriptTest):
    @quick
    def test_an_output_is_graded_against_the_example_however_it_was_saved(self):
        crlf = ANSWER.replace("\n", "\r\n")
        for encoding in ("utf-8", "utf-16", "utf-16-le", "utf-16-be"):
            saved = self.write("out.txt", crlf.encode(encoding))
            self.assertEqual(self.report("--output", saved)["result"], "Success", encoding)

    @quick
    def test_a_wrong_output_is_explained(self):
        given = ANSWER.replace("\n0", "\n").encode("utf-16")
        report = json.loads(
            self.execute(script("check.py", "--output", "-", "--json"), given).stdout
        )
        self.assertEqual(report["hint_kinds"], ["leading-zero"])
        self.assertIsNone(report["smallest_input"])

    def test_an_endless_output_is_wrong(self):
        self.assertEqual(
            self.report("--output", "/dev/zero", "--problem", "dialer")["result"], "Wrong Answer"
        )

    @quick
    def test_it_needs_exactly_one_case(self):
        self.assert_no_verdict(
            self.check("--output", "-", "--fixtures", EXAMPLE.parent), "one case"
        )
