"""Installing and uninstalling the commands."""

import json
import shutil

from support import PROJECT, RIGHT, ScriptTest, quick

from harness.cli import install


class InstalledTool(ScriptTest):
    @quick
    def test_it_outlives_the_checkout_never_takes_the_bundle_and_uninstalls(self):
        checkout, prefix = self.folder / "checkout", self.folder / "my home" / ".local"
        for part in ("judge", "fixtures", "src"):
            shutil.copytree(PROJECT / part, checkout / part)
        shutil.copy(PROJECT / "Makefile", checkout)
        for _ in range(2):
            result = self.execute(
                ["make", "-C", checkout, "install"], env={"HOME": str(prefix.parent)}
            )
            self.assertEqual(result.returncode, 0, result.stderr)
        shutil.rmtree(checkout)
        check, submit = prefix / "bin" / "knight-check", prefix / "bin" / "knight-submit"
        self.assert_no_verdict(
            self.execute([check]), "knight-check: no verdict: there is no program.*"
        )
        self.assert_no_verdict(
            self.execute([submit, "http://127.0.0.1:1/code/a/b"]), "no program.*"
        )
        self.write("program.py", RIGHT.read_text())
        report = json.loads(self.execute([check, "--json"]).stdout)
        self.assertEqual((report["result"], report["cases"][0]["name"]), ("Success", "example"))
        other = self.write("my home/.local/bin/other", "")
        self.assertEqual(self.make("uninstall", f"PREFIX={prefix}").returncode, 0)
        self.assertEqual([path for path in prefix.rglob("*") if not path.is_dir()], [other])

    def files(self):
        return sorted(path for path in self.folder.rglob("*") if not path.is_dir())

    def test_a_users_files_outlive_reinstalling_and_uninstalling(self):
        home = self.folder / "share" / "knight-dialer"
        self.make("install", "PREFIX=.")
        names = (".DS_Store", "fixtures/mine/input.txt", "fixtures/example/notes", "judge/a.py")
        mine = sorted(self.write(home / name, "6 2\n") for name in names)
        self.assertEqual(self.make("install", "PREFIX=.").returncode, 0)
        self.assertEqual(self.execute(["bin/knight-check", RIGHT]).returncode, 0)
        self.assertIn("Kept", self.make("uninstall", "PREFIX=.").stdout)
        self.assertEqual(self.files(), mine)

    def test_an_install_that_lists_no_files_is_left_whole(self):
        home = self.folder / "share" / "knight-dialer"
        old = [
            self.write(home / name, "") for name in ("fixtures/mine/input.txt", "judge/check.py")
        ]
        self.assertIn("very old install", self.make("install", "PREFIX=.").stderr)
        self.make("uninstall", "PREFIX=.")
        self.assertEqual(self.files(), old)

    def test_an_install_with_all_in_one_folder_is_upgraded_and_removed(self):
        home = self.folder / "share" / "knight-dialer"
        names = ["judge/check.py", "judge/harness/hints/finders.py", "judge/harness/run/checked.py"]
        for name in (*names, "judge/harness/hints/__pycache__/finders.cpython-39.pyc"):
            self.write(home / name, "")
        self.write(home / install.MANIFEST, "\n".join(names))
        self.assertEqual(self.make("install", "PREFIX=.").returncode, 0)
        self.assertFalse((home / "judge" / "harness" / "hints").exists())
        wrong = self.write("p.py", "1 / 0")
        self.assertIn(
            "divides by zero",
            self.execute(["bin/knight-check", wrong, "--problem", "dialer"]).stdout,
        )
        self.make("uninstall", "PREFIX=.")
        self.assertEqual(self.files(), [wrong])

    def test_the_usual_names_for_a_prefix_are_honoured_and_others_refused(self):
        home = {"HOME": str(self.folder / "home")}
        for words, place in ((["prefix=a"], "a"), (["DESTDIR=stage", "PREFIX=/b"], "stage/b")):
            self.make("install", *words, env=home)
            self.assertTrue((self.folder / place / "bin" / "knight-check").is_file())
            self.make("uninstall", *words, env=home)
        for words in (["bindir=a"], ["Prefix=a"], ["prefix=a", "PREFIX=b"], ["a"]):
            self.assertIn("PREFIX", self.make("install", *words, env=home).stderr)
        self.assertEqual(self.files(), [])

    def test_another_programs_file_is_not_overwritten(self):
        theirs = self.write("bin/knight-check", "theirs")
        self.assertIn("another program's", self.make("install", "PREFIX=.").stderr)
        self.make("uninstall", "PREFIX=.")
        self.assertEqual(theirs.read_text(), "theirs")
