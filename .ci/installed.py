"""Run the admiral, the window and the host of an installed Jumppoint, from outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", XDG_DATA_HOME=(folder := tempfile.mkdtemp(dir=".")))

import pygame

from render.window.window import open_display
from tools.main import main

assert Path(sys.modules["tools.main"].__file__).is_relative_to(sys.prefix)
assert main(["run", "iridium-duel", "--bot", "Tsarist=admiral:0.1", "--turns", "2", "--seed", "0"]) == 0

open_display()
pygame.time.set_timer(pygame.QUIT, 2000)
assert main(["watch", "iridium-duel", "--command", "Tsarist", "--no-odds"]) == 0

game = f"{folder}/game.json"
assert main(["start", "iridium-duel", game]) == 0
command = [Path(sys.executable).with_name("jumppoint"), "host", game, "--port", "0", "--json"]
with subprocess.Popen(command, stdout=subprocess.PIPE) as host:
    try:
        link, browser = (
            json.loads(host.stdout.readline())["spectator"],
            urllib.request.build_opener(urllib.request.ProxyHandler({})),
        )
        assert b"<script" in browser.open(link).read()
        assert json.load(browser.open(f"{link}/state"))["turn"] == 0
    finally:
        host.terminate()
