"""What the browser tests do with a page."""

from playwright.sync_api import expect

from .serving import PATIENCE

CORNER = {"x": 12, "y": 18}  # the part of a card that the next one does not cover

expect.set_options(timeout=PATIENCE * 1000)


def button(page, name):
    return page.get_by_role("button", name=name)


def pick(page, *positions):
    for position in positions:
        page.locator("#hand .card").nth(position).click(position=CORNER)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
