"""This module says where each part of the battle screen goes, at any size of window."""

import pygame

from render.window.lettering import Lettering

SCOREBOARD, FOOT, SIDEBAR, TABS, TRANSPORT, BUTTON, GAP = 46, 50, 350, 36, 300, 30, 6  # at a scale of 1
ODDS = 58
ROSTER, WIDE = 350, 1550  # a window that is so wide has room for the roster too, while a side is commanded


class Layout:
    def __init__(
        self, size: tuple[int, int], lettering: Lettering, is_commanding: bool, has_odds: bool = False
    ) -> None:
        (width, height), px = size, lettering.px
        self.gap, self.button = px(GAP), px(BUTTON)
        self.scoreboard = pygame.Rect(0, 0, width, px(SCOREBOARD))
        self.foot = pygame.Rect(0, height - px(FOOT), width, px(FOOT))
        self.map = pygame.Rect(0, self.scoreboard.bottom, width - px(SIDEBAR), self.foot.top - self.scoreboard.bottom)
        self.sidebar = pygame.Rect(self.map.right, self.map.top, px(SIDEBAR), self.map.height)
        self.map.height -= px(ODDS) if has_odds else 0
        self.odds = pygame.Rect(self.map.bottomleft, (self.map.width, self.foot.top - self.map.bottom))
        self.odds_key = pygame.Rect(self.odds.topleft, (px(TRANSPORT), self.odds.height))
        self.transport = pygame.Rect(self.foot.topleft, (px(TRANSPORT), self.foot.height))
        self.scrubber = pygame.Rect(self.transport.topright, (self.map.width - px(TRANSPORT), self.foot.height))
        self.graph = pygame.Rect(self.odds_key.topright, (self.scrubber.width, self.odds.height))
        self.tabs = pygame.Rect(self.sidebar.topleft, (self.sidebar.width, px(TABS)))
        below = 2 * (self.button + self.gap) + self.gap if is_commanding else 0
        self.commands = pygame.Rect(self.sidebar.left, self.sidebar.bottom - below, self.sidebar.width, below)
        self.pane = pygame.Rect(self.tabs.bottomleft, (self.tabs.width, self.commands.top - self.tabs.bottom))
        self.roster = self.map.move_to(width=px(ROSTER) if is_commanding and width >= px(WIDE) else 0)
        self.map = self.map.move_to(left=self.roster.right, width=self.map.width - self.roster.width)
        self.overlay = pygame.Rect(0, 0, min(px(900), self.map.width - px(24)), self.map.height - px(24))
        self.overlay.center = self.map.center

    def row(self, area: pygame.Rect, top: int, shares: list[float]) -> list[pygame.Rect]:
        """Lay buttons across an area, with widths in these proportions."""
        unit = (area.width - self.gap * (len(shares) + 1)) / sum(shares)
        lefts = [area.left + self.gap * (n + 1) + unit * sum(shares[:n]) for n in range(len(shares))]
        return [pygame.Rect(left, top, unit * share, self.button) for left, share in zip(lefts, shares, strict=True)]
