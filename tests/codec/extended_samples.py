"""The values of the files in `format_1` that go beyond the basic game. Neither may ever change."""

import bluffcore as b

SUITED = b.Rules(
    b.Deck(ranks="7 8 K 10 A", suits="H S", ordered=True),
    b.OddJoker(),
    b.WildRanks("8"),
    b.DealWithStock(3),
    b.Higher("8", equal=True),
    b.SameSuit(),
    b.Passing(on_lead=True, last_word=True),
    b.FlipOne(),
    b.Penalty(1, 2),
    b.RightCallerLeads(),
)
RANKLESS = b.Rules(b.NoRank(), b.AnySuit(), b.Passing(ends_round=False))
SUITED_GAME = b.Record(
    b.from_hands(SUITED, ["7H 8S KH", "7S 10H JK"], stock="AS KS AH", seed=1),
    [b.Pass(0), b.Play(1, "10H JK", "10", suit="H"), b.Challenge(0, 1)],
)
SUITED_STATES = list(SUITED_GAME.states())

SAMPLES = {
    "rules_suited.json": (b.Rules, [SUITED]),
    "rules_rankless.json": (b.Rules, [RANKLESS]),
    "state_suited.json": (b.State, [SUITED_STATES[2]]),
    "record_suited.json": (b.Record, [SUITED_GAME]),
    "actions_suited.jsonl": (b.Action, [*SUITED_GAME.actions, b.Play(0, "7H", suit="H")]),
    "events_suited.jsonl": (b.Event, [e for state in SUITED_STATES for e in state.events]),
}
