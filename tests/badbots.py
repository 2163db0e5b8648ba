"""Bots that go wrong. Worker processes import this, so it imports little."""

import os
import signal


class Fragile:
    """It has no plan for a second turn."""

    def orders(self, view):
        return {1: {}}[view.turn]


class Doomed:
    """Unless that file exists, it makes it and kills its own process."""

    def __init__(self, corpse):
        self.corpse = corpse

    def orders(self, view):
        if self.corpse is not None and not self.corpse.exists():
            self.corpse.touch()
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return {}
