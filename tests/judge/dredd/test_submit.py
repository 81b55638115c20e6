"""judge/submit.py against a loopback server that gives the replies recorded from dredd."""

import json
import ssl

from fake_dredd import FakeDredd, Upload, reply
from support import ANSWER, RIGHT, ScriptTest, quick, script

from harness.paths import PROJECT


def verdict(result, score, status, **more):
    fields = {"result": result, "score": score, "time": 0.0215, "value": 6, "status": status}
    return json.dumps({**fields, **more}).encode()


SUCCESS = reply(200, verdict("Success", 6, 0))


def trickle(handler):
    reply(200, **{"Content-Length": 10**6})(handler)
    while not handler.server.stopping.wait(0.05):
        handler.wfile.write(b" ")


def endless(handler):
    handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    while True:
        handler.wfile.write(b" " * 65536)


class Submit(ScriptTest):
    def serve(self, respond, tls=None):
        server = FakeDredd(respond, tls)
        self.addCleanup(server.stop)
        return server

    def submit(self, *arguments, **options):
        return self.execute(script("submit.py", *arguments), **options)

    @quick
    def test_make_submit_sends_a_bundle_that_solves_the_example(self):
        server = self.serve(SUCCESS)
        result = self.make("submit", f"URL={server.url}", env={"PWD": str(PROJECT)})
        block = "  Result Success\n    Time 0.02\n   Score 6.00 / 6.00\n"
        self.assertEqual(
            result.stdout,
            f"Checking challenge08 program.rs (this project's own solver) ...\n{block}",
        )
        (upload,) = server.uploads
        self.write(upload.name, upload.content)
        self.assertEqual(self.execute(["rustc", upload.name]).stderr, "")
        self.assertEqual(self.execute([self.folder / "program"], b"6 3\n0 4\n").stdout, ANSWER)

    @quick
    def test_the_next_step_fits_the_verdict(self):
        for result, advice in (
            ("Wrong Answer", r"to see what is wrong: \S*check.py \S*right.py To"),
            ("Execution Error", "larger than the sample.*large.in.*See .Try a larger input"),
            ("Time Limit Exceeded", "larger than the sample.*large.in.*See .Try a larger input"),
            ("Compilation Error", r"to see what is wrong: \S*check.py \S*right.py To"),
        ):
            server = self.serve(reply(200, verdict(result, 3, 1)))
            shown = " ".join(self.submit(server.url, RIGHT).stdout.split())
            self.assertRegex(shown, f"{advice}.*again with --debug. Result {result}")

    @quick
    def test_bytes_and_name_arrive_unchanged(self):
        server = self.serve(SUCCESS)
        content = bytes(range(256)) + b"\r\n--\r\n\r\n" + "Σ\n".encode("utf-16") + b"\r\n"
        self.assertEqual(
            self.submit(server.url, self.write("my dir/Σ.v2.py", content)).returncode, 0
        )
        sent = Upload("POST", "/code/course/challenge08", "source", "Σ.v2.py", content)
        self.assertEqual(server.uploads, [sent])

    @quick
    def test_the_address_can_come_from_the_environment(self):
        server = self.serve(SUCCESS)
        self.assertEqual(
            self.make("submit", f"SRC={RIGHT}", env={"DREDD_URL": server.url}).returncode, 0
        )
        self.assertEqual([upload.name for upload in server.uploads], ["right.py"])

    def test_a_missing_or_malformed_address_is_told_its_shape(self):
        malformed = [
            "127.0.0.1/code/a/b",
            "file:///code/a/b",
            "http://127.0.0.1:x/",
            "http://[::1/",
            "http://127.0.0.1/a b",
            "http://me:secret@127.0.0.1/",
        ]
        for arguments in ([], [RIGHT], *([url, RIGHT] for url in malformed)):
            result = self.submit(*arguments)
            self.assert_no_verdict(result, "https://HOST/code/COURSE/ASSIGNMENT")
            self.assertNotIn("secret", result.stderr)

    def test_a_name_that_dredd_cannot_take_is_not_sent(self):
        server = self.serve(SUCCESS)
        for name in ("a b.py", 'a".py', "a\r\nX: y.py", "$(a).py", "a;b.py", "-a.py", "a.v2.rs"):
            result = self.submit(server.url, self.write(name, ""))
            self.assert_no_verdict(result, f"rename it to `program{name[-3:]}`")
        self.assertEqual(server.uploads, [])

    @quick
    def test_the_program_where_the_user_stands_is_sent_to_its_folders_assignment(self):
        server = self.serve(SUCCESS)
        self.folder = self.write("challenge 03/program.py", "mine").parent
        for term in ("/code/course/", "/code/course"):
            result = self.make("submit", env={"DREDD_URL": server.origin + term})
            self.assertEqual((result.returncode, result.stderr), (0, ""))
        sent = Upload("POST", "/code/course/challenge%2003", "source", "program.py", b"mine")
        self.assertEqual(server.uploads, [sent, sent])

    def test_an_assignment_is_added_only_where_there_is_none(self):
        server, source = self.serve(SUCCESS), self.write("challenge08/program.py", "")
        for path, flags, sent, slug in (
            ("/code/challenge08", [], "/code/challenge08", None),
            ("/code/challenge07/", [], "/code/challenge07/", None),
            ("/code/test-echo", [], "/code/test-echo", None),
            ("/code/", [], "/code/challenge08", None),
            ("/code/cse30872", [], "/code/cse30872/challenge08", None),
            ("/code/cse-30872-fa21/", ["--debug"], "/debug/cse-30872-fa21/challenge08", None),
            ("/code/test-echo", ["--debug"], "/debug/test-echo", None),
            ("/code", ["--debug"], "/code/challenge08", "debug"),
        ):
            self.assertEqual(self.submit(server.origin + path, source, *flags).returncode, 0)
            told = server.uploads[-1].path, server.last_headers["X-Dredd-Code-Slug"]
            self.assertEqual(told, (sent, slug))

    def test_hiding_a_header_leaves_dredds_own_words_whole(self):
        url = self.serve(reply(200, verdict("Wrong Answer", 3, 1, stdout="my time"))).url
        headers = ["-H", "X-T: use time", "-H", "X-U: Answer", "-H", "X-V: 0215"]
        shown = json.loads(self.submit(url, RIGHT, "--json", *headers).stdout)
        self.assertEqual(shown, json.loads(verdict("Wrong Answer", 3, 1, stdout="my ***")))

    def test_no_refusal_repeats_a_word_that_may_be_a_token(self):
        server = self.serve(SUCCESS)
        split = ["-H", "Authorization: Bearer", "s3cret"]
        for result in (
            self.submit(*split),
            self.submit(server.url, *split),
            self.submit(*split, env={"DREDD_URL": server.url}),
            self.submit(server.url, RIGHT, "-s3cret"),
            self.submit(server.url, RIGHT, "--debug=s3cret"),
            self.submit(server.url, RIGHT, "--timeout", "s3cret"),
            self.make("submit", f"URL={server.url}", "HEADER=X-Token:", "s3cret"),
        ):
            self.assertEqual(result.returncode, 2)
            self.assertNotIn("3cret", result.stdout + result.stderr)
        self.assertEqual(server.uploads, [])

    def test_the_bundle_has_no_folder_to_name_an_assignment(self):
        server, self.folder = self.serve(SUCCESS), PROJECT
        self.assert_no_verdict(self.submit(f"{server.origin}/code/course/"), "no assignment")
        self.assertEqual(server.uploads, [])

    def test_another_challenges_address_gets_a_warning(self):
        url = self.serve(SUCCESS).url
        for folder, warning in (("challenge03", True), ("challenge08", False), ("work", False)):
            result = self.submit(url, self.write(f"{folder}/program.py", "").parent)
            expected = "warning: the program is in challenge03, but goes to challenge08\n"
            self.assertEqual((result.returncode, result.stderr), (0, expected * warning))

    def test_a_misspelt_source_is_not_answered_with_the_bundle(self):
        server = self.serve(SUCCESS)
        for word in ("src=a.py", "a.py"):
            result = self.make("submit", f"URL={server.url}", word)
            self.assertIn("write `make submit SRC=a.py`", result.stderr)
        self.assertEqual(server.uploads, [])

    def test_a_header_is_sent_and_never_shown(self):
        server = self.serve(reply(403, b'{"error": "bad token s3cret"}'))
        header = "X-Submission-Token: s3cret"
        for result in (
            self.submit(server.url, RIGHT, "--header", header),
            self.make("submit", f"URL={server.url}", f"SRC={RIGHT}", f"HEADER={header}"),
        ):
            self.assertEqual(server.last_headers["X-Submission-Token"], "s3cret")
            self.assertIn("bad token ***", result.stderr)
        for words in (
            ["--header", f"{header}\r\nX-Other: 1"],
            ["--header", "s3cret"],
            ["--header", "X-Token:", "s3cret"],
            ["--header", "Content-Length: s3cret"],
            ["--header", "X-Token: s3cret\u2019"],
            ["--headers", header],
            [f"--headers={header}"],
            [f"--he={header}"],
        ):
            result = self.submit(server.url, RIGHT, *words)
            self.assert_no_verdict(result)
            self.assertNotIn("s3cret", result.stderr)
        self.assertEqual(len(server.uploads), 2)

    def test_only_success_exits_with_0(self):
        failures = [("Wrong Answer", 3, 1), ("Compilation Error", 1, 1)]
        for result, score, status in failures + [("Execution Error", 2, n) for n in (-1, 11, 0)]:
            body = verdict(result, score, status)
            url = self.serve(reply(200, body)).url
            shown = self.submit(url, RIGHT)
            self.assertEqual(shown.returncode, 1)
            self.assertIn(
                f"  Result {result}\n    Time 0.02\n   Score {score}.00 / 6.00\n", shown.stdout
            )
            self.assertEqual(json.loads(self.submit(url, RIGHT, "--json").stdout), json.loads(body))

    @quick
    def test_debug_prints_what_the_server_adds_as_text(self):
        body = verdict(
            "Wrong\x1b[2J", 3, 1, diff="604\t|\t605\n", stdout="a\n\x9b", stderr="\ud800"
        )
        server = self.serve(reply(200, body))
        shown = self.submit("--debug", server.url, RIGHT).stdout
        self.assertEqual(server.uploads[0].path, "/debug/course/challenge08")
        self.assertIn(
            "on the right:\n  604     |       605\n\n"
            "stdout:\n  a\n  \\u009b\n\nstderr:\n  \\ud800\n",
            shown,
        )
        self.assertIn("Result Wrong\\x1b[2J", shown)

    def test_each_reply_without_a_verdict_has_its_own_message_and_one_upload(self):
        replies = [
            (
                reply(404, b'{"status": 404, "error": "Unable to copy input"}'),
                "unknown course or assignment",
            ),
            (
                reply(400, b'{"status": 400, "error": "Unable to execute code: \'source\'"}'),
                "'source'",
            ),
            (reply(405, b"<html>405</html>"), "wrong path"),
            (reply(200), "the reply is empty"),
            (reply(200), "`run.py` or after a Python module"),
            (
                reply(200, b"Usage: run\x1b[2J\nsource\xff"),
                r"not a JSON object: `Usage: run\x1b[2J source",
            ),
            (reply(200, b"[" * 200_000), "not a JSON object"),
            (reply(200, b'{"status": 0}'), "no usable result, time, score, value"),
            (reply(200, verdict("Success", 10**400, 0)), "no usable score"),
            (reply(502, verdict("Success", 6, 0)), "proxy before it failed (HTTP 502)"),
            (reply(302, Location="/code/moved"), "redirects (HTTP 302) to `/code/moved`"),
            (reply(307, Location="/code/moved"), "redirects (HTTP 307)"),
            (reply(200, **{"Content-Length": 10**9}), "larger than 16 MiB"),
            (endless, "larger than 16 MiB"),
            (reply(200, b"{", **{"Content-Length": 9}), "closed the connection"),
            (lambda handler: None, "may have arrived, and was not sent again"),
            (lambda handler: handler.wfile.write(b"SSH-2.0\r\n"), "did not answer in HTTP"),
        ]
        for respond, message in replies:
            with self.subTest(message):
                server = self.serve(respond)
                result = self.submit(server.url, RIGHT, "--json")
                self.assert_no_verdict(result, message)
                self.assertEqual((result.stdout, len(server.uploads)), ("", 1))

    def test_the_timeout_bounds_a_server_that_hangs_or_trickles(self):
        for respond in (lambda handler: handler.server.stopping.wait(), trickle):
            result = self.submit(self.serve(respond).url, RIGHT, "--timeout", 0.5)
            self.assert_no_verdict(result, "no whole reply within 0.5 s", "may have arrived")

    @quick
    def test_a_refused_connection(self):
        server = FakeDredd(SUCCESS)
        server.stop()
        self.assert_no_verdict(self.submit(server.url, RIGHT), "refused the connection")

    @quick
    def test_https_needs_a_trusted_certificate(self):
        self.write(
            "tls.cnf",
            "[req]\ndistinguished_name=name\nx509_extensions=more\n[name]\n[more]\nsubjectAltName=IP:127.0.0.1\n",
        )
        create = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -config tls.cnf"
        create += " -keyout key.pem -out cert.pem"
        self.assertEqual(self.execute(create.split()).returncode, 0)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.folder / "cert.pem", self.folder / "key.pem")
        server = self.serve(SUCCESS, tls)
        self.assert_no_verdict(self.submit(server.url, RIGHT), "certificate", "python.org")
        self.assertEqual(server.uploads, [])
        self.assertEqual(
            self.submit(server.url, RIGHT, env={"SSL_CERT_FILE": "cert.pem"}).returncode, 0
        )

    def test_proxy_variables_are_honoured(self):
        server, proxy = self.serve(SUCCESS), self.serve(SUCCESS)
        for bypassed in ("", "127.0.0.1"):
            self.submit(server.url, RIGHT, env={"http_proxy": proxy.origin, "no_proxy": bypassed})
        self.assertEqual([upload.path for upload in proxy.uploads], [server.url])
        self.assertEqual(len(server.uploads), 1)
