"""The pages in Chromium, against the real server."""

import os
import shutil
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from bluffcore import (
    Allow,
    Challenge,
    JokersWild,
    Play,
    PlayContinues,
    Resign,
    Sneaking,
    check,
    presets,
)

from .serving import PATIENCE, Server, lead

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
MARKUP = "<img src=x onerror=a()>"
CORNER = {"x": 12, "y": 22}  # the part of a card that the next one does not cover

expect.set_options(timeout=PATIENCE * 1000)


pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        give_up = pytest.fail if os.environ.get("BLUFFCORE_REQUIRE_BROWSER") else pytest.skip
        give_up("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser):
    """Open an address as a new person. No page may throw, or ask another host for anything."""
    faults, contexts = [], []

    def visit(url, width=1280):
        size = {"width": width, "height": 800}
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        origin = "/".join(url.split("/")[:3]) + "/"
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda asked: asked.url.startswith(origin) or faults.append(asked))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def button(page, name):
    return page.get_by_role("button", name=name)


def page_of(guest, server, visit, width=1280):
    page = visit(server.url, width)
    page.evaluate(f"localStorage['bluff token {guest.table}'] = '{guest.token}'")
    page.goto(f"{server.url}t/{guest.table}")
    return page


def test_the_lobby_shows_the_sheet_and_the_problems_as_they_change(server, visit):
    page = visit(server.url)
    for name in presets.names():  # each comes back unchanged from the form that it fills in
        page.locator("#preset").select_option(name)
        expect(page.locator("#sheet li")).to_have_text(presets.get(name).describe().splitlines())
    page.locator("#preset").select_option("bluff")
    page.get_by_text("House rules").click()
    page.get_by_label("Wild cards?").select_option("jokers_wild")
    page.get_by_label("Per pack").fill("3")
    expect(page.locator("#sheet")).to_contain_text(JokersWild(3).describe())
    page.get_by_label("Per pack").fill("0")
    expect(page.locator("#problems .error")).to_contain_text("per_pack must be at least 1")
    expect(button(page, "Open the table")).to_be_disabled()
    page.get_by_label("Per pack").fill("")
    expect(page.locator("#problems .error")).to_contain_text("must be a whole number")
    assert page.locator("#problems .error").inner_text().startswith("per_pack: ")
    page.get_by_label("Per pack").fill("1")
    page.get_by_label("Seats").fill("6")
    warnings = [problem.message for problem in check(presets.BLUFF | JokersWild(1), 6)]
    assert warnings
    expect(page.locator("#problems .warning")).to_have_text(warnings)
    expect(button(page, "Open the table")).to_be_enabled()


def take_a_turn(page):
    """Do what the page offers. Nobody here ever calls, so a hand cannot grow for long."""
    # The bot may act between a look and a click, so both happen in one go.
    page.evaluate("""() => {
        const offered = (text) => [...document.querySelectorAll("#buttons button")]
            .find((button) => button.innerText.startsWith(text));
        if (offered("Pick")) document.querySelector("#hand button").click();
        (offered("Claim") ?? offered("Let it stand"))?.click();
    }""")


def test_two_people_and_a_bot_play_a_game_to_its_end(server, visit):
    host = visit(server.url)
    host.get_by_label("Your name").fill("Seat 1")
    host.locator("#preset").select_option("i_doubt_it")
    host.get_by_label("Seats").fill("3")
    host.get_by_text("House rules").click()
    host.get_by_label("How are they dealt?").select_option("deal_evenly")
    host.get_by_label("Size").fill("5")
    button(host, "Open the table").click()
    expect(button(host, "Deal")).to_be_visible()
    link = host.get_by_label("The link to this table").input_value()
    assert host.evaluate("Object.values(localStorage)[0]") not in link + host.url

    friend = visit(link, width=360)
    friend.get_by_label("Your name").fill(MARKUP)
    button(friend, "Take a seat").click()
    expect(host.locator(".name").first).to_have_text(MARKUP)
    button(host, "Deal").click()
    expect(friend.locator("#hand .card")).to_have_count(5)

    host.locator("#hand .card").first.click(position=CORNER)
    button(host, "Claim one ace").click()
    expect(friend.locator("#log li").last).to_have_text("Seat 1 claims one ace.")
    friend.reload()
    expect(friend.locator("#own-seat")).to_contain_text(MARKUP)

    deadline = time.monotonic() + 2 * PATIENCE
    while not host.locator(".places").count():
        assert time.monotonic() < deadline
        take_a_turn(host)
        take_a_turn(friend)

    *_, end = server.record(link.rpartition("/")[2]).states()
    winner = ["Seat 1", MARKUP, "Fox"][end.outcome.winner]
    for page in host, friend:
        expect(page.locator(".places h2")).to_have_text(f"{winner} wins")
        expect(page.locator(".places li")).to_have_count(3)
        expect(page.locator("#log")).to_contain_text(f"{MARKUP} claims")
        expect(page.locator("img")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_sneaked_play_a_call_a_restart_and_leaving(tmp_path, visit):
    with Server(tmp_path) as server:
        seated, rival, _ = server.deal(presets.CHEAT | Sneaking(strict=True), 3)
        page = page_of(seated, server, visit)
        for position in 0, 1, 2:
            page.locator("#hand .card").nth(position).click(position=CORNER)
        page.get_by_role("group", name="Rank").get_by_text("K", exact=True).click()
        page.get_by_role("group", name="Count").get_by_text("2").click()
        button(page, "Claim two kings").click()
        assert rival.catch_up(1).act(Challenge(1, 1)) == "ok"
        assert server.record(seated.table).actions[0] == Play(0, seated.view.hand[:3], "K", 2)
        expect(page.locator(".turned-up .card")).to_have_count(3)
        expect(page.locator(".stamp")).to_have_text("A lie!")

        server.kill()
        expect(page.locator("#link-state")).to_have_text("Reconnecting…")
        server.start()
        rival = server.join(rival.table, rival.token)
        assert rival.act(rival.legal.default()) == "ok"
        button(page, "Challenge").click()
        assert rival.catch_up(4).view.events[0].seat == 0

        page.on("dialog", lambda dialog: dialog.accept())
        button(page, "Leave").click()
        assert rival.catch_up(5).view.table.resigned == (0,)


def test_cards_picked_to_follow_a_claim_do_not_become_the_next_lead(server, visit):
    _, second, third, fourth = lead(server.deal(presets.CHEAT | PlayContinues(), 4))
    page = page_of(second, server, visit)
    picked = page.locator("#hand [aria-pressed=true]")
    page.locator("#hand .card").last.click()
    assert third.act(Allow(2, 1)) == "ok"
    expect(page.locator("#seats")).to_contain_text("lets it stand")
    expect(picked).to_have_count(1)
    assert fourth.act(Challenge(3, 1)) == "ok"
    expect(page.locator("#prompt")).to_contain_text("Your lead")
    assert picked.count() == 0
    expect(button(page, "Pick")).to_be_disabled()


def test_all_ten_places_are_in_sight(server, visit):
    *leavers, winner = server.deal(presets.I_DOUBT_IT, 10)
    for seat, guest in enumerate(leavers):
        assert guest.act(Resign(seat)) == "ok"
    page = page_of(winner, server, visit)
    expect(page.locator(".places li")).to_have_count(10)
    for width in 1280, 360:
        page.set_viewport_size({"width": width, "height": 800})
        expect(page.locator(".places li").last).to_be_in_viewport(ratio=0.99)


def test_a_dead_link_says_so_and_a_dead_token_leaves_a_spectator(server, visit):
    page = visit(f"{server.url}t/nowhere")
    expect(page.locator("#prompt")).to_contain_text("There is no such table")
    [host] = server.deal(presets.BLUFF, 3, humans=1)
    page.evaluate(f"localStorage['bluff token {host.table}'] = 'wrong'")
    page.goto(f"{server.url}t/{host.table}")
    expect(page.locator("#prompt")).to_have_text("You are watching. Waiting for Player 0.")
    expect(page.locator(".card:not(.back), #buttons button")).to_have_count(0)
