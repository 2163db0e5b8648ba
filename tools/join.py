"""This is the `jumppoint join` command."""

import contextlib
from typing import Annotated

from cyclopts import Parameter

from tools.terminal import quiet_pygame


def join(link: Annotated[str, Parameter(help="Your side's link, from whoever hosts the game.")], /) -> None:
    """Command your side of a hosted game in the window."""
    quiet_pygame()
    from render.window.command.remote import RemoteTable
    from render.window.window import Window, open_display

    with contextlib.closing(RemoteTable(link)) as table:
        open_display()
        Window(table=table).run()
