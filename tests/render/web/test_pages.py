"""A hosted game's pages, in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from sim import load_record
from tests.hostkit import ask, state

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PATIENCE = 60_000  # milliseconds

pytestmark = pytest.mark.skipif(
    BROWSER is None and "JUMPPOINT_NEEDS_BROWSER" not in os.environ,
    reason="the pages are tested only if Chromium is installed",
)


@pytest.fixture
def visit():
    """Open a link. No page may raise an error, break its policy, or ask anything of another host."""
    troubles = []
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=QUIET)

        def open_page(link, device=DESKTOP):
            page = browser.new_context(**device).new_page()
            page.on("pageerror", lambda error: troubles.append(error))
            page.on("console", lambda note: "Content Security" in note.text and troubles.append(note.text))
            page.on(
                "request",
                lambda each: each.url.startswith((link.rpartition("/")[0], "data:")) or troubles.append(each.url),
            )
            page.on("request", lambda each: each.headers.get("referer") and troubles.append(each.headers))
            page.on("dialog", lambda dialog: dialog.accept())
            page.goto(link)
            expect(page.locator("#status")).not_to_be_empty()
            return page

        yield open_page
        browser.close()
    assert troubles == []


def on_the_map(page, expression):
    return page.evaluate(
        f"async () => {{ const {{ chart }} = await import('./static/main.js'); return {expression}; }}"
    )


def touch(page, spot):
    x, y = on_the_map(page, f"chart.at({spot})")
    (page.locator("#map").tap if page.viewport_size["width"] < 500 else page.locator("#map").click)(
        position={"x": x, "y": y}
    )


def pick(page, name):
    touch(page, f"chart.chart.units['{name}'].at")
    while not on_the_map(page, "chart.reach.moves.length"):
        page.wait_for_timeout(50)


def test_two_players_play_a_duel_to_the_end_on_a_phone_and_a_desktop(hosting, visit):
    host = hosting()
    phone, desk = visit(host.sides[0], PHONE), visit(host.sides[1])
    pick(phone, "Bayan")
    touch(phone, "[12, 0]")
    expect(phone.locator("#receipt")).to_contain_text("She ends at (12, 0), course 3, speed 12.")
    phone.get_by_role("button", name="Fit").tap()
    touch(phone, "chart.chart.units['Asama'].at")
    assert "  Bayan: +4; fire at Asama; auto\n" in phone.locator("#draft").input_value()
    phone.reload()
    expect(phone.locator("#receipt")).to_contain_text("speed up by 4")
    assert on_the_map(phone, "chart.plots['Bayan'].path.at(-1)") == [12, 0]
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    phone.locator("#send").tap()
    expect(desk.locator("#status")).to_have_text("Turn 1: waiting for Nipponese.")

    desk.locator("#draft").fill("turn 1\nAsma: P1")
    expect(desk.locator("#receipt")).to_contain_text("did you mean Asama?")
    desk.locator("#draft").fill("turn 1\nAsama: P1\nalways\nothers: auto")
    desk.locator("#send").click()
    expect(phone.locator("#status")).to_contain_text("Turn 2: waiting for Tsarist, Nipponese")
    assert [load_record(host.game).turns[1].orders[name] for name in ("Bayan", "Asama")] == ["+4; fire at Asama", "P1"]
    while not (now := state(host.referee))["finished"]:
        for page in (phone, desk):
            expect(page.locator("#status")).to_contain_text(f"Turn {now['turn'] + 1}: waiting")
            page.locator("#send").click()
        while state(host.referee)["turn"] == now["turn"]:
            desk.wait_for_timeout(50)
    for page in (phone, desk):
        expect(page.locator("#status")).to_have_text(now["result"])
        expect(page.locator("#news")).to_contain_text("The whole battle")


def test_the_map_pans_and_zooms_and_a_ground_unit_is_sent_far(hosting, visit):
    page = visit(hosting(name="twilight-10-2").sides[0])
    expect(page.locator("#receipt")).not_to_be_empty()
    x, scale = on_the_map(page, "[chart.x, chart.scale]")
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(400, 300)
    page.mouse.up()
    assert on_the_map(page, "chart.x") == pytest.approx(x - 100 / scale)
    page.get_by_role("button", name="Zoom out").click()
    assert on_the_map(page, "chart.scale") == pytest.approx(scale / 1.4)
    page.locator("#units button").first.click()
    while not on_the_map(page, "chart.reach.moves.length"):
        page.wait_for_timeout(50)
    on_the_map(page, "chart.onTap({ spot: chart.chart.hexes[0].slice(0, 2) })")
    assert "move to 1,1; auto" in page.locator("#draft").input_value()


def test_the_referees_page_and_names_that_look_like_markup(hosting, visit, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    (tmp_path / "odd.toml").write_text(f'based_on = "iridium-duel"\ntitle = "{markup}"\nbriefing = "{markup}"')
    host = hosting(name=tmp_path / "odd.toml", fog_of_war=True)
    page, player = visit(host.referee), visit(host.sides[0], PHONE)
    expect(page.get_by_label("The link for Nipponese")).to_have_value(host.sides[1])
    page.locator("#mate").fill(markup)
    page.locator("#invite").click()
    expect(player.locator("#status")).to_contain_text(markup)
    page.locator("#look").click()
    expect(player.locator("#status")).to_contain_text("The referee looked at the true state")
    page.locator("#play").click()
    expect(page.locator("#status")).to_contain_text("Turn 2")
    page.locator("#note").fill(markup)
    page.locator("#undo").click()
    expect(player.locator("#news")).to_contain_text(f"undid this turn. {markup}")
    assert [each.locator("img").count() for each in (page, player)] == [0, 0]
    page.get_by_role("button", name="Replace").nth(2).click()
    expect(player.locator("#status")).to_contain_text("no longer works")
    assert ask(host.sides[0], "state")[0] == 404
