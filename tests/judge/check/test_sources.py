"""Which file is graded: in a course's repository, through make, and once installed."""

import json
import shutil

from support import PROJECT, RIGHT, ScriptTest

from harness.cli import install

MINE = "exit 7"


class RightFile(ScriptTest):
    def graded(self, result):
        self.assertIn("It ended with exit code 7", result.stdout, result.stderr)
        return result.stdout.splitlines()[0]

    def test_the_program_where_the_user_stands(self):
        self.write("program.sh", MINE)
        self.assertEqual(self.graded(self.check()), "Checking program.sh ...")
        self.graded(self.make("check"))

    def test_the_folder_that_the_branch_names(self):
        self.write("challenge03/program.sh", "")
        self.write("challenge08/program.sh", MINE)
        self.write("challenge09/README.md", "")
        self.assert_no_verdict(self.check(), "no git branch", "challenge03, challenge08")
        for variable in ("GITHUB_HEAD_REF", "CI_BUILD_REF_NAME"):
            self.graded(self.check(env={variable: "challenge08"}))
        self.needs("git")
        self.execute(["git", "init", "--quiet"])

        def on(branch):
            self.execute(["git", "symbolic-ref", "HEAD", f"refs/heads/{branch}"])
            return self.check()

        self.assert_no_verdict(on("master"), "master", "challenge03, challenge08")
        self.assert_no_verdict(on("challenge09"), "challenge09 holds no program")
        self.assertEqual(self.graded(on("challenge08")), "Checking challenge08/program.sh ...")
        self.assertEqual(self.report()["source"], "challenge08/program.sh")

    def test_make_finds_src_from_where_the_user_stands_however_it_is_given(self):
        self.write("mine/a.sh", MINE)
        self.graded(self.make("check", "SRC=mine/a.sh"))
        self.graded(self.make("check", "V=1", env={"SRC": "mine/a.sh"}))
        self.write("mine/pairs", "6 2\n")
        result = self.make("check", f"SRC={RIGHT.relative_to(PROJECT)}", "FIXTURES=mine/pairs")
        self.assertIn("on 1 case from mine/pairs", result.stdout)
        self.assertEqual(result.returncode, 0)

    def test_a_misspelling_is_refused_with_the_right_one(self):
        self.write("mine/program.sh", MINE)
        for words, env, right in (
            (["mine/program.sh"], {}, "SRC=mine/program.sh"),
            (["src=mine/program.sh"], {}, "SRC=mine/program.sh"),
            (["WHICH=mine"], {}, "SRC=mine"),
            (["FILE=typo.cpp"], {}, "SRC=typo.cpp"),
            ([], {"src": "mine/program.sh"}, "SRC=mine/program.sh"),
            (["problem=count"], {}, "PROBLEM=count"),
        ):
            result = self.make("check", *words, env=env)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(f"write `make check {right}`", result.stderr)


class Installed(ScriptTest):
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
        self.assert_no_verdict(self.execute([check]), "knight-check: there is no program.*")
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
        for has_manifest in (True, False):
            home = self.folder / "share" / "knight-dialer"
            if has_manifest:
                self.make("install", "PREFIX=.")
            else:
                for name in install.FIRST_RELEASE.read_text().split():
                    self.write(home / name, "")
                self.write(home / "judge/harness/__pycache__/text.cpython-39.pyc", "")
            names = (".DS_Store", "fixtures/mine/input.txt", "fixtures/example/notes", "judge/a.py")
            mine = sorted(self.write(home / name, "6 2\n") for name in names)
            self.assertEqual(self.make("install", "PREFIX=.").returncode, 0)
            self.assertEqual(self.execute(["bin/knight-check", RIGHT]).returncode, 0)
            self.assertIn("Kept", self.make("uninstall", "PREFIX=.").stdout)
            self.assertEqual(self.files(), mine)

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
