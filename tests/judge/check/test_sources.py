"""Which file is graded, in a course's repository and through make."""

from support import PROJECT, RIGHT, ScriptTest, quick

MINE = "moves=(46 68 79 48 039 '' 017 26 13 24); exit 7"


class RightFile(ScriptTest):
    def graded(self, result):
        self.assertIn("It ended with exit code 7", result.stdout, result.stderr)
        return result.stdout.splitlines()[0]

    @quick
    def test_the_program_where_the_user_stands(self):
        self.write("program.sh", MINE)
        self.assertEqual(self.graded(self.check()), "Checking program.sh ...")
        self.graded(self.make("check"))

    @quick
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
