"""Crawls a small forum with its files, and has the WACZ validator and pywb read the export."""
import http.server
import os
import re
import socket
import subprocess
import sys
import threading
import time
import unittest
from pathlib import Path

import requests
from demo import export

NAMES = ["Annabel", "Bertrand", "Chiyo", "Dmitri", "Esther"]
WORDS = "soil seed frost bloom graft prune mulch spade trellis compost orchard harvest weather".split()
THREADS = range(1, 13)
FILES = {
    "/theme/main.css": ("text/css", b'@import "more.css";'),
    "/theme/more.css": ("text/css", b"body { background: url(paper.gif) }"),
    "/theme/paper.gif": ("image/gif", b"GIF89a paper"),
    "/file.php?id=1": ("image/gif", b"GIF89a" + os.urandom(1_200_000)),
}
START_SECONDS = 120


def post(thread: int, place: int) -> str:
    number, name = 100 * thread + place, NAMES[(thread + place) % len(NAMES)]
    words = " ".join(WORDS[(number * at * at + at) % len(WORDS)] for at in range(1, 15))
    pictures = '<img src="/file.php?id=1"> <img src="/file.php?id=2">' if number == 100 else ""
    return f"""<div class="post" id="p{number}"><a class="author" href="/member/{name}">{name}</a>
      <a href="/topic.php?p={number}#p{number}">#</a> <span class="date">2024-0{place + 1}-{13 + thread} 10:00</span>
      <div class="content">{words}, number {number}. {pictures}</div></div>"""


def page(path: str) -> str | None:
    if found := re.fullmatch(r"/topic\.php\?t=(\d+)", path):
        return f"<h1>Plot {found[1]}</h1>" + "".join(post(int(found[1]), place) for place in range(4))
    rows = (f'<tr><td><a href="/topic.php?t={n}">About the {WORDS[n]} of plot {n}</a></td><td>2024-04-{13 + n} 10:00</td></tr>' for n in THREADS)
    return {"/": '<table><tr><td><a href="/board/1/">Plots</a></td></tr></table>', "/board/1/": f"<h1>Plots</h1><table>{''.join(rows)}</table>"}.get(path)


class Forum(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        content = page(self.path)
        html = f'<title>Plots</title><link rel="stylesheet" href="/theme/main.css"><a href="/">Home</a><main>{content}</main>'
        kind, body = FILES.get(self.path, ("text/html", html.encode()))
        self.send_response(200 if content or self.path in FILES else 404)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object) -> None:
        pass


def run(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def tool(name: str) -> str:
    return str(Path(sys.executable).with_name(name))


class Wacz(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Forum) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            cls.origin = f"http://127.0.0.1:{server.server_port}"
            crawl = ["crawl", f"{cls.origin}/", "--project", "plots.focus", "--delay", "0", "--files"]
            run(os.environ["FOCUS_NODE"], os.environ["FOCUS_LAUNCHER"], *crawl)
            server.shutdown()
        cls.wacz = export("plots.wacz", project="plots.focus")

    def test_it_is_valid(self) -> None:
        self.assertIn("Validation succeeded", run(tool("wacz"), "validate", "-f", self.wacz))

    def start_pywb(self) -> int:
        run(tool("wb-manager"), "init", "plots")
        run(tool("wb-manager"), "add", "--unpack-wacz", "plots", self.wacz)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        player = subprocess.Popen([tool("wayback"), "-b", "127.0.0.1", "-p", str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(player.wait)
        self.addCleanup(player.kill)
        deadline = time.monotonic() + START_SECONDS
        while player.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return port
            time.sleep(0.1)
        self.fail("pywb did not start")

    def test_pywb_replays_it(self) -> None:
        port = self.start_pywb()
        session = requests.Session()
        session.trust_env = False
        self.addCleanup(session.close)

        def replay(path: str, mode: str = "mp_") -> requests.Response:
            return session.get(f"http://127.0.0.1:{port}/plots/{mode}/{self.origin}{path}")

        self.assertIn("About the seed of plot 1", replay("/board/1/").text)
        for path, (_, body) in FILES.items():
            self.assertEqual(replay(path, "id_").content, body, path)
        self.assertEqual(replay("/file.php?id=2", "id_").status_code, 404)
        for thread in THREADS:
            self.assertIn(f"number {thread}02.", replay(f"/topic.php?p={thread}02").text)
