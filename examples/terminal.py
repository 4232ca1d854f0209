"""Play Bluff against bots in a terminal, under any rules."""

import argparse
import io
import os
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from bluffcore import (
    Action,
    Allow,
    Allowed,
    Believe,
    BluffError,
    Card,
    Challenge,
    ClaimClosed,
    DecodeError,
    Force,
    LegalActions,
    Pass,
    Play,
    Players,
    Rank,
    Resign,
    Rules,
    State,
    Suit,
    View,
    apply,
    check,
    codec,
    legal_actions,
    new_game,
    observe,
    parse_cards,
    presets,
)
from bluffcore.bots import Bot, CountingBot

YOU = 0
HELP = """\
Type the cards to lay, as in "7s 10h jk" or "queen of clubs". The claim is asked for next.
Or type another word on offer, or its first letter. In place of a move:
  auto    make a modest move for me      rules   show the rule sheet
  resign  give up                        help    show this
  quit    leave"""
COMMANDS: dict[str, Callable[[int], Action]] = {
    "challenge": Challenge,
    "believe": Believe,
    "force": Force,
    "pass": Pass,
    "allow": Allow,
}

BOLD, DIM, YELLOW, CYAN, RED_CARD, BLACK_CARD = "1", "2", "33", "1;36", "31;107", "30;107"
PIPS = dict(zip(Suit, "♣♦♥♠", strict=True))
COLOUR = sys.stdout.isatty() and sys.stdout.encoding == "utf-8" and not os.environ.get("NO_COLOR")


# Showing the game.


def paint(text: object, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if COLOUR else str(text)


def face(card: Card) -> str:
    if not COLOUR:
        return str(card)
    text = f"{card.rank}{PIPS[card.suit]}" if card.suit else str(card)
    return paint(f" {text} ", RED_CARD if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else BLACK_CARD)


def coloured(text: str) -> str:
    """The library's text, with its cards drawn and your seat picked out."""
    text = re.sub(r"\b((10|[2-9AJQK])[CDHS]|JK)\b", lambda m: face(Card.parse(m[0])), text)
    return re.sub(rf"[Ss]eat {YOU}\b", lambda m: paint(m[0], CYAN), text)


def narrate(view: View) -> None:
    for event in view.events:
        if not isinstance(event, Allowed | ClaimClosed):  # too many to be worth reading
            print(coloured(str(event)))


def show_table(view: View) -> None:
    print()
    for line in str(view).splitlines():
        if not line.startswith("Hand:"):
            print(paint("  | ", DIM) + coloured(line))


def show_hand(view: View) -> None:
    for start in range(0, len(view.hand), 13):
        label = "        " if start else "  Hand: "
        print(label + " ".join(map(face, view.hand[start : start + 13])))


def show_rules(rules: Rules, players: int) -> None:
    notes = [f"Note: {warning.message}" for warning in check(rules, players)]
    width = shutil.get_terminal_size().columns
    print(paint("The rules", BOLD))
    for line in *rules.describe().splitlines(), *notes:
        print(textwrap.fill(line, width, initial_indent="  - ", subsequent_indent="    "))


# Asking the player.


def ask(prompt: str) -> str:
    answer = input(paint(f"{prompt} > ", BOLD)).strip().lower()
    if answer in ("quit", "exit"):
        raise EOFError
    return answer


def offer(legal: LegalActions) -> str:
    options = [word for word, command in COMMANDS.items() if command(YOU) in legal]
    if legal.can_allow:
        options[-1] += " (Enter)"
    if counts := legal.counts:
        span = f"{counts[0]}-{counts[-1]}" if len(counts) > 1 else counts[0]
        sneak = f" (+{legal.extra} unclaimed)" if legal.extra else ""
        options.insert(0, f"lay {span} card{'s' * (counts[-1] > 1)}{sneak}")
    return ", ".join(options)


def read_play(text: str, legal: LegalActions) -> Play:
    """Take the cards, and ask about the claim only where there is a choice."""
    cards = parse_cards(text)
    rank = max(legal.ranks, key=lambda r: sum(c.matches(r) for c in cards), default=Rank.ACE)
    counts = [count for count in legal.counts if Play(YOU, cards, rank, count) in legal]
    if not counts:
        return Play(YOU, cards, rank)  # to be refused: no answer would mend it
    count = counts[-1]
    if len(legal.ranks) > 1:
        ranks = " ".join(map(str, legal.ranks))
        rank = Rank.parse(ask(f"Claim which rank, of {ranks}? [{rank}]") or str(rank))
    if len(counts) > 1:
        answer = ask(f"Claim how many? [{count}]") or str(count)
        if not re.fullmatch(r"\d{1,4}", answer):
            raise BluffError(f"Write the count as a number, such as {count}.")
        count = int(answer)
    return Play(YOU, cards, rank, count)


def read_action(view: View, legal: LegalActions) -> Action | None:
    """What the player typed, legal or not. None if it was no move."""
    text = ask(f"[pile {view.table.pile_size}] {offer(legal)}")
    text = text or ("allow" if legal.can_allow else "help")
    for word, command in COMMANDS.items():
        if text in (word, word[0]):
            return command(YOU)
    if text == "auto":
        return legal.default()
    if text == "resign":
        return Resign(YOU)
    if text == "rules":
        show_rules(view.rules, len(view.table.places))
    elif text in ("help", "?"):
        print(HELP)
    else:
        return read_play(text.removeprefix("lay"), legal)
    return None


class Person:
    """You. To the game loop, just another bot."""

    def see(self, view: View) -> None:
        narrate(view)

    def act(self, view: View) -> Action:
        legal = legal_actions(view)
        if legal.ranks or legal.can_pass:
            show_table(view)
        show_hand(view)
        while True:
            try:
                if action := read_action(view, legal):
                    if fault := legal.why_not(action):
                        raise fault
                    return action
            except BluffError as mistake:
                print(paint(mistake, YELLOW))


# The game.


def play(state: State, players: list[Bot]) -> None:
    while True:
        for seat, player in enumerate(players):
            player.see(observe(state, seat))
        if state.to_act is None:
            break
        action = players[state.to_act].act(observe(state, state.to_act))
        if action.seat != YOU and not isinstance(action, Allow) and sys.stdout.isatty():
            time.sleep(0.4)  # long enough to follow
        state = apply(state, action)
    show_table(observe(state, YOU))


def deal(args: argparse.Namespace) -> State:
    rules = codec.loads(args.rules.read_bytes(), Rules) if args.rules else presets.get(args.preset)
    allowed = rules.get(Players) or Players()
    players = min(max(4, allowed.min), allowed.max) if args.players is None else args.players
    return new_game(rules, players, seed=args.seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "--preset", default="bluff", metavar="NAME", help=f"one of: {', '.join(presets.names())}"
    )
    source.add_argument("--rules", type=Path, metavar="FILE", help="house rules as JSON")
    parser.add_argument("--players", type=int, metavar="N", help="you included; 4 if allowed")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a deal and the bots' play")
    args = parser.parse_args()
    try:
        state = deal(args)
    except DecodeError as error:
        parser.exit(2, f"Cannot use {args.rules} as rules: {error}\n")
    except (BluffError, OSError) as error:
        parser.exit(2, f"{error}\n")

    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    players, rng = len(state.table.places), Random(args.seed)
    show_rules(state.rules, players)
    print(coloured(f'\nYou are seat {YOU}, and the others are bots. Type "help" for help.'))
    play(state, [Person(), *(CountingBot(Random(rng.random())) for _ in range(1, players))])


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()
