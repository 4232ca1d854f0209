"""A node in words: for one seat, and with every secret."""

from ..._ground.words import spaced
from ..._position.view import observe
from ...text import format_action
from .._steps import (
    ALLOW,
    BELIEVE,
    CARD_STEP,
    CHALLENGE,
    FIRST_OFFER,
    FORCE,
    LAY,
    LOWER,
    OFFERS,
    PASS,
    RANK_STEP,
    SUIT_STEP,
)
from .choices import steps_taken
from .position import Moment, Position

STEP_NAMES = {
    **{step: f"rank {rank}" for rank, step in RANK_STEP.items()},
    **{step: f"card {card}" for card, step in CARD_STEP.items()},
    **{LOWER: "lower", LAY: "lay", PASS: "pass", ALLOW: "allow"},
    **{CHALLENGE: "challenge", BELIEVE: "believe", FORCE: "force"},
    **{step: f"suit {suit.name.lower()}" for suit, step in SUIT_STEP.items()},
    **{FIRST_OFFER + number: f"offer {number}" for number in range(OFFERS)},
}


def recalled(position: Position, seat: int) -> str:
    """All that the seat has seen and done. A line tells a whole action, whatever its steps."""
    lines = [
        moment.lines.get(seat) or moment.lines.setdefault(seat, _seen(moment, seat))
        for moment in position.moments
    ]
    return "\n".join([f"Seat {seat}", *lines, *_unfinished(position, seat)])


def present(position: Position, seat: int) -> str:
    """What the seat sees now."""
    if position.state is None:
        return f"Seat {seat}"
    view = observe(position.state, seat)
    claims = [
        f"Seat {claim.seat} claimed {claim}{f' with {spaced(laid)}' if laid else ''}"
        for claim, laid in zip(view.table.claims, view.laid, strict=True)
    ]
    return "\n".join([*map(str, view.events), str(view), *claims, *_unfinished(position, seat)])


def whole(position: Position) -> str:
    """Everything, so that no two nodes read the same."""
    lines = [
        moment.lines.get(None) or moment.lines.setdefault(None, _done(moment))
        for moment in position.moments
    ]
    lines += _unfinished(position, position.state.to_act if position.state else None)
    if by_chance := spaced(filter(None, (position.flipped, *position.drawn))):
        lines.append(f"Chance: {by_chance}")
    return "\n".join([f"Dealt: {spaced(position.dealt)}", *lines])


def _seen(moment: Moment, seat: int) -> str:
    action, state, table = moment.action, moment.state, moment.state.table
    parts = [f"You: {format_action(action)}."] if action and action.seat == seat else []
    parts += map(str, state.events)
    parts.append(f"Hand: {spaced(state.hands[seat]) or 'empty'}.")
    # Events do not tell who starts, what was sneaked, or what a house rule made of either.
    parts.append(f"Sizes: {spaced(table.hand_sizes)}, pile {table.pile_size}.")
    if table._notes:
        parts.append(f"Notes: {table._notes}.")
    parts.append(f"Places: {table.places}." if table.outcome else f"To act: {table.to_act}.")
    return " ".join(parts)


def _done(moment: Moment) -> str:
    action, state = moment.action, moment.state
    parts = [f"Seat {action.seat}: {format_action(action)}."] if action else []
    parts += map(str, state.events)
    if moment.drawn:
        parts.append(f"Drawn: {spaced(moment.drawn)}.")
    parts.append(f"Hands: {' | '.join(map(spaced, state.hands))}")
    return " ".join(parts)


def _unfinished(position: Position, seat: int | None) -> list[str]:
    """What this seat has chosen since the last whole action."""
    spelling, action = position.spelling, position.action
    if action and action.seat == seat:
        return [f"Chosen: {format_action(action)}"]
    if not spelling or spelling.view.seat != seat:
        return []
    steps = steps_taken(spelling)
    return [f"Chosen: {', '.join(STEP_NAMES[step] for step in steps)}"] if steps else []
