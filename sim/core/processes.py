"""This module ties a child process to its parent."""

import multiprocessing
import os
import signal
import threading

NICENESS = 5  # the parent comes first, but on a busy machine the child still gets its turn


def serve_in_the_background() -> None:
    """Serve the parent, and give way to it for the processor."""
    serve_the_parent()
    if hasattr(os, "nice"):
        os.nice(NICENESS)


def serve_the_parent() -> None:
    """In a child process, leave Ctrl-C to the parent, and do not outlive it, however it ends."""

    def follow() -> None:
        if (parent := multiprocessing.parent_process()) is not None:
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
