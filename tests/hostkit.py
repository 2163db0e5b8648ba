"""A real host, in a process of its own, on 127.0.0.1."""

import contextlib
import http.client
import json
import subprocess
import sys
import time
import urllib.parse

from sim import load_scenario
from sim.battle.post.turns import start_game
from sim.files.records import write_record
from sim.files.writing import NEW

AUTO = "always\nall: auto\n"
MAIN = "import sys; from tools.main import main; sys.exit(main())"


def new_game(path, name="iridium-duel", bots=None, **options):
    write_record(start_game(load_scenario(name, options), 3, (), bots or {})[0], path, NEW)
    return path


def ask(link, what="", body=None, headers=None):
    """Return the status, the text and the headers."""
    parts = urllib.parse.urlsplit(link)
    with contextlib.closing(http.client.HTTPConnection(parts.hostname, parts.port, timeout=120)) as connection:
        content = json.dumps(body) if isinstance(body, dict) else body
        content = content.encode() if isinstance(content, str) else content
        connection.request(
            "GET" if body is None else "POST", parts.path + (what and f"/{what}"), content, headers or {}
        )
        answer = connection.getresponse()
        return answer.status, answer.read().decode(), answer.headers


def state(link):
    return json.loads(ask(link, "state")[1])


def until(is_so):
    for _ in range(3000):
        if is_so():
            return
        time.sleep(0.04)
    raise AssertionError("it never came")


class Host:
    def __init__(self, game, *options):
        self.game, self._options, self.port = game, options, 0
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-c",
            MAIN,
            "host",
            str(self.game),
            "--port",
            str(self.port),
            "--json",
            *self._options,
        ]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        line = self._process.stdout.readline()
        assert line, self._process.stderr.read()
        self.links = json.loads(line)
        self.referee, self.spectator, self.sides = (
            self.links["referee"],
            self.links["spectator"],
            [*self.links["sides"].values()],
        )
        self.port = urllib.parse.urlsplit(self.referee).port

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def close(self):
        """Stop it as a service manager would, and return all else that it printed."""
        if self._process.poll() is None:
            self._process.terminate()
            return "".join(self._process.communicate())
        return ""

    def play(self, turns=1):
        for _ in range(turns):
            turn = state(self.referee)["turn"]
            assert [ask(link, "orders", AUTO)[0] for link in self.sides] == [200] * len(self.sides)
            until(lambda turn=turn: state(self.referee)["turn"] > turn)
