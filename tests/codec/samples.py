"""The values that the files in `format_1` stand for. Neither may ever change."""

from pathlib import Path

import bluffcore as b

FOLDER = Path(__file__).parent / "format_1"

# Every option differs from its default somewhere, so that one that is dropped is missed.
HOUSE = b.Rules(
    b.Players(3, 4),
    b.Deck(ranks="A 7 10 K", suits="C H S", second_pack_from=4),
    b.JokersWild(1),
    b.DealEvenly(4, rest_to_pile=True),
    b.HolderOf("10H"),
    b.UpOrDown("7", restart=True, repeat=True),
    b.CardLimit(1, 3),
    b.Sneaking(2, strict=True),
    b.Passing(lockout=True, closes_claim=False, advances_rank=False, keep_pile=True),
    b.Anyone(wait=False),
    b.Believing(whole_pile=False),
    b.Forcing(),
    b.WinnerLeads(),
    b.DiscardSets(),
    b.ContinueToRank(),
)
DOWNWARD = b.Rules(
    b.Deck(2),
    b.DealAll(3),
    b.Descending(None, restart=True),
    b.CardLimit(2),
    b.Passing(closes_claim=True),
    b.Anyone(wait=True),
    b.LoserLeads(),
)
ORDERLY = b.Rules(b.AnyRank(), b.InSeatOrder(), b.AfterLoserLeads())
NEIGHBOURLY = b.Rules(b.SameRank(), b.NextPlayer())

# It has every kind of action, and causes every kind of event.
GAME = b.Record(
    b.from_hands(HOUSE, ["AC 7C 10H KC KH", "AS 7H 7S JK", "AH 10C 10S"], pile="KS"),
    [
        b.Play(0, "7C KC", "7", 1),
        b.Pass(1),
        b.Challenge(2, 1),
        b.Play(2, "AH", "7"),
        b.Allow(1, 2),
        b.Force(0),
        b.Play(0, "7C", "7"),
        b.Believe(1, 3),
        b.Play(1, "AS", "7"),
        b.Expire(4),
        b.Play(2, "AH 10C 10S", "10"),
        b.Resign(1),
        b.Allow(0, 5),
    ],
)
STATES = list(GAME.states())

# A file holds one document, or with the suffix .jsonl one a line.
SAMPLES = {
    "rules_default.json": (b.Rules, [b.Rules()]),
    "rules_house.json": (b.Rules, [HOUSE]),
    "rules_downward.json": (b.Rules, [DOWNWARD]),
    "rules_orderly.json": (b.Rules, [ORDERLY]),
    "rules_neighbourly.json": (b.Rules, [NEIGHBOURLY]),
    "state.json": (b.State, [STATES[2]]),
    "state_over.json": (b.State, [STATES[-1]]),
    "view.json": (b.View, [b.observe(STATES[2], 2)]),
    "view_of_claimant.json": (b.View, [b.observe(STATES[2], 0)]),
    "view_of_spectator.json": (b.View, [b.spectate(STATES[3])]),
    "record.json": (b.Record, [GAME]),
    "actions.jsonl": (b.Action | b.Expire, list(GAME.actions)),
    "events.jsonl": (b.Event, [event for state in STATES for event in state.events]),
    "outcome.json": (b.Outcome, [b.Outcome((None, 1, None))]),
    "problem.json": (b.Problem, [b.Problem("thin_hands", "warning", "Add a ♠ pack.", ["deck"])]),
}


def documents(name):
    text = (FOLDER / name).read_text("utf-8")
    return text.splitlines() if name.endswith(".jsonl") else [text]
