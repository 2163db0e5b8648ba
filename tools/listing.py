"""jumppoint list"""

from render.text.page import columns
from sim.files.scenarios import shipped
from tools.options import Json
from tools.terminal import print_json, print_page


def listing(*, json: Json = False) -> None:
    """List the shipped scenarios."""
    if json:
        print_json([each._asdict() for each in shipped()])
    else:
        print_page(columns(("Name", "Title", "Rules"), shipped(), "<<<"))
