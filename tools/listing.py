"""This is the `jumppoint list` command."""

from render.text.page import columns
from sim.files.scenarios import shipped
from tools import options
from tools.terminal import print_json, print_page


def listing(*, json: options.Json = False) -> None:
    """List the shipped scenarios."""
    if json:
        print_json([{"name": each.name, "title": each.title, "rules": each.rules} for each in shipped()])
    else:
        print_page(columns(("Name", "Title", "Rules"), (each[:3] for each in shipped()), "<<<"))
