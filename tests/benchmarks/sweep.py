"""Explore a small game to the full for every pair of built-in policies and options.

Run as `python -m tests.benchmarks.sweep`. It exits with 1 unless every game is proved sound.
"""

import sys
import time
from itertools import combinations, count, product
from random import Random
from statistics import median_low

import attrs

import bluffcore as b
from bluffcore.analysis import explore
from bluffcore.policies import QUESTIONS
from bluffcore.policies._base import Extension

TABLES = 2, 3
FIRST_LIMIT, FURTHER_LIMIT = 1_000_000, 30_000
ENOUGH = 200  # a game with fewer positions says little, so a larger deck is tried too

# Every flag takes both values. These are the values of the other options, to fit a tiny deck.
OPTIONS = {
    b.JokersWild: {"per_pack": [1]},
    b.DealAll: {"hidden": [0, 1]},
    b.HolderOf: {"card": ["2S"]},
    b.Ascending: {"first": ["A", None]},
    b.Descending: {"first": ["A", None]},
    b.UpOrDown: {"first": ["A", None]},
    b.CardLimit: {"min": [1, 2], "max": [None, 2]},
}
DECKS = [
    b.Deck(ranks="A 2 3", suits="S"),
    b.Deck(ranks="A 2", suits="H S"),
    b.Deck(ranks="A 2 3 4", suits="S"),
    b.Deck(ranks="A 2", suits="S", packs=3),
    b.Deck(ranks="A 2 3", suits="S", packs=2),
]


def variants(question):
    """Each answer to a question, with what it has: its class and the value of each option."""
    found = {None: {f"{question.name}: off"}} if question.default is None else {}
    for kind in question.answers:
        if issubclass(kind, Extension):
            continue
        fields = [field for field in attrs.fields(kind) if not field.metadata]
        flags = {field.name: [False, True] for field in fields if field.type is bool}
        options = flags | OPTIONS.get(kind, {})
        for values in product(*options.values()):
            chosen = dict(zip(options, values, strict=True))
            settings = {f"{kind.name}.{name}={value}" for name, value in chosen.items()}
            found[kind(**chosen)] = {kind.name, *settings}
    return found


VARIANTS = [variants(question) for question in QUESTIONS if question.name != "deck"]


def pairs_among(*features):
    return set(combinations(sorted(set().union(*features)), 2))


def all_pairs():
    """Every two policies or values that one rule set can have."""
    return {
        pair
        for one, other in combinations(VARIANTS, 2)
        for features in product(one.values(), other.values())
        for pair in pairs_among(*features)
    }


def rule_sets():
    """Rule sets that have all the pairs between them, each chosen to add many."""
    rng, missing = Random(0), all_pairs()

    def features(answers):
        return [variants[answer] for variants, answer in zip(VARIANTS, answers, strict=True)]

    while missing:
        drawn = [[rng.choice([*variants]) for variants in VARIANTS] for _ in range(40)]
        best = max(drawn, key=lambda answers: len(missing & pairs_among(*features(answers))))
        if added := missing & pairs_among(*features(best)):
            missing -= added
            yield b.Rules(*filter(None, best))


def small_game(rules, players):
    """The first deal whose starter can lie at once. Otherwise it might win before any choice."""
    for seed in count():
        start = b.new_game(rules, players, seed=seed)
        if any(not card.matches("A") for card in start.hands[start.to_act]):
            return start


def explorations(rules, players):
    """The smallest deck, which must be explored to the full, and larger ones while they can be."""
    limit = FIRST_LIMIT
    for deck in DECKS:
        codes = {problem.code for problem in b.check(rules | deck, players)}
        if "too_few_cards" in codes:
            continue
        result = explore(small_game(rules | deck, players), max_states=limit)
        if limit == FURTHER_LIMIT and not (result.complete or result.faults):
            return
        yield result
        if result.positions >= ENOUGH and "single_card_sets" not in codes:
            return
        limit = FURTHER_LIMIT


def main():
    began = time.process_time()
    chosen = [*rule_sets()]
    print(f"{len(chosen)} rule sets have all {len(all_pairs()):,} pairs.")
    failed = 0
    for players in TABLES:
        games = [[*explorations(rules, players)] for rules in chosen]
        for rules, results in zip(chosen, games, strict=True):
            for result in results:
                if not result.ok:
                    failed += 1
                    print(f"{rules!r} for {players} players:\n{result}")
        largest = sorted(results[-1].positions for results in games)
        total = sum(result.positions for results in games for result in results)
        print(
            f"{players} players: {sum(map(len, games))} games, {total:,} positions. A rule set's "
            f"last game has {largest[0]:,} to {largest[-1]:,}, median {median_low(largest):,}."
        )
    print(f"Faulty or cut short: {failed}. CPU time: {time.process_time() - began:.0f} s.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
