"""The lobby in Chromium, against the real server."""

import pytest
from playwright.sync_api import expect

from bluffcore import JokersWild, Rules, codec

from .browsing import button

pytestmark = pytest.mark.slow


def test_each_game_comes_back_unchanged_from_the_form_that_it_fills_in(server, visit):
    _, form = server.request("/api/form")
    page = visit(server.url)
    for name, rules in (form["presets"] | form["tables"]).items():
        page.locator("#preset").select_option(name)
        sheet = codec.from_data(rules, Rules).describe().splitlines()
        expect(page.locator("#sheet li")).to_have_text(sheet)
        expect(button(page, "Open the table")).to_be_enabled()


def test_a_problem_marks_its_field_and_speaks_the_forms_words(server, visit):
    page = visit(server.url)
    page.get_by_text("House rules").click()
    page.get_by_label("Wild cards?").select_option("jokers_wild")
    jokers = page.get_by_label("Jokers in a pack")
    expect(jokers).to_have_accessible_description("Each matches every claim.")
    for typed, problem in ("0", "must be at least 1"), ("", "needs a whole number"):
        jokers.fill(typed)
        expect(page.locator("#problems .error")).to_contain_text(f"“Jokers in a pack” {problem}")
        expect(jokers).to_have_attribute("aria-invalid", "true")
        expect(button(page, "Open the table")).to_be_disabled()
    page.get_by_text("House rules").click()
    button(page, "Show").click()
    expect(jokers).to_be_focused()
    jokers.fill(" 3 ")
    expect(page.locator("#sheet")).to_contain_text(JokersWild(3).describe())
    page.get_by_label("Seats").fill("6")
    expect(page.locator("#problems .warning")).to_contain_text("Raise “Packs”")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    expect(button(page, "Open the table")).to_be_enabled()


def test_only_the_button_opens_a_table_just_once_and_back_keeps_the_form(server, visit):
    page = visit(server.url)
    page.get_by_label("Your name").fill("Hasty")
    page.get_by_text("House rules").click()
    page.get_by_label("Packs").fill("3")
    expect(page.locator("#sheet")).to_contain_text("3 packs")
    page.get_by_label("Packs").press("Enter")
    page.get_by_label("Packs").fill("2")
    expect(page.locator("#sheet")).to_contain_text("2 packs")
    button(page, "Open the table").dblclick()
    button(page, "Deal").dblclick()
    expect(page.locator("#hand .card")).to_have_count(26)
    expect(button(page, "Leave")).to_be_enabled()
    expect(page.locator("#toast")).to_be_hidden()
    assert server.sql("SELECT count(*) FROM tables WHERE seats LIKE '%Hasty%'") == [(1,)]

    page.go_back()
    expect(page.get_by_label("Your name")).to_have_value("Hasty")
    expect(page.get_by_label("Packs")).to_have_value("2")
    expect(page.locator("#sheet")).to_contain_text("2 packs")
    expect(button(page, "Open the table")).to_be_enabled()
