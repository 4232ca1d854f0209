"""In Chromium: no control acts on what has not been seen, moves, or is out of reach."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from bluffcore import (
    Allow,
    AnySuit,
    Believing,
    Challenge,
    Deck,
    Forcing,
    MayDiscardSets,
    Sneaking,
    from_hands,
    presets,
)

from .browsing import button, centre, pick
from .serving import lead, play

pytestmark = pytest.mark.slow

SIZES = [(1366, 650), (390, 720), (844, 390), (770, 800), (960, 700), (1150, 650)]
EVERY_BUTTON = presets.INDIAN_BLUFF | Believing() | Forcing() | AnySuit() | MayDiscardSets()


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    )


def overlap(a, b):
    return all(a[lo] < b[hi] and b[lo] < a[hi] for lo, hi in [("left", "right"), ("top", "bottom")])


def test_a_click_that_was_meant_for_one_claim_does_not_call_the_next(server, visit):
    _, second, third, fourth, fifth = lead(server.deal(presets.I_DOUBT_IT, 5))
    page = visit(server.url, guest=fifth)
    challenge = button(page, "Challenge")

    # The click lands just after the next play has been drawn.
    expect(challenge).to_be_enabled()
    page.evaluate("""new MutationObserver((_, observer) => {
        observer.disconnect();
        document.getElementById("challenge").click();
        window.clicked = true;
    }).observe(document.getElementById("claim"), { childList: true })""")
    assert second.act(play(second)) == "ok"
    expect(challenge).to_contain_text("one 2")
    assert page.evaluate("window.clicked")

    # The finger goes down on one claim, and comes up on the next.
    expect(challenge).to_be_enabled()
    page.mouse.move(*centre(challenge))
    page.mouse.down()
    assert third.act(play(third.catch_up(2))) == "ok"
    expect(challenge).to_contain_text("one 3")
    expect(challenge).to_be_enabled()
    page.mouse.up()

    assert fourth.act(play(fourth.catch_up(3))) == "ok"
    expect(challenge).to_contain_text("one 4")
    challenge.dblclick()
    expect(page.locator(".stamp")).to_be_visible()
    assert server.record(fifth.table).actions[4:] == (Challenge(4, 4),)
    expect(page.locator("#toast")).to_be_hidden()


@pytest.mark.parametrize(
    "rules", [presets.I_DOUBT_IT, EVERY_BUTTON | Sneaking() | Deck(packs=5)], ids=["few", "many"]
)
def test_with_ten_seats_every_control_is_in_sight_and_stays_where_it_is(server, visit, rules):
    first, second, *_ = server.deal(rules, 10)
    page = visit(server.url, guest=second)
    expect(page.locator("#prompt")).to_contain_text("Waiting")

    def measure(width, height):
        page.set_viewport_size({"width": width, "height": height})
        places = boxes(page, "#hand, #buttons button, #choices button, .plate, #pile, #claim")
        assert not any(overlap(a, b) for a, b in combinations(places, 2)), (width, height)
        for box in places:
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
        return boxes(page, "#hand, #buttons button, #choices button")

    before = [measure(*size) for size in SIZES]
    assert first.act(first.legal.default()) == "ok"
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    assert [measure(*size) for size in SIZES] == before


def test_facing_last_cards_the_page_says_so_and_offers_no_move(server, visit):
    _, second, _ = lead(server.stage(from_hands(presets.BLUFF, ["KS", "AS 2S", "3S"])))
    page = visit(server.url, guest=second)
    expect(page.locator("#prompt")).to_have_text(
        "Player 0 has no cards left. Only a call can stop the win."
    )
    pick(page, 0)
    expect(button(page, "Let it stand")).to_be_enabled()
    for move in "#play", "#pass":
        expect(page.locator(move)).to_be_disabled()
    button(page, "Challenge").click()
    expect(page.locator(".stamp")).to_have_text("A lie!")


def test_by_keyboard_challenge_is_near_and_keeps_the_focus(server, visit):
    _, second, third = lead(server.deal(presets.I_DOUBT_IT | Deck(packs=3), 3))
    page = visit(server.url, guest=third)
    challenge = button(page, "Challenge")
    expect(challenge).to_be_enabled()
    for key in "Tab", "Tab", "Tab", "Tab", "End", "ArrowLeft", "Space":
        page.keyboard.press(key)
    expect(page.locator("#hand .card").nth(50)).to_have_attribute("aria-pressed", "true")
    for key in "Tab", "Tab":
        page.keyboard.press(key)
    expect(challenge).to_be_focused()
    assert third.act(Allow(2, 1)) == "ok"
    expect(challenge).to_be_disabled()
    assert second.act(play(second)) == "ok"
    expect(challenge).to_be_enabled()
    page.keyboard.press("Enter")
    assert second.catch_up(4).view.events[0].seat == 2
