"""Many games between bots, here or on an executor."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from random import Random

import attrs

from .._check.problems import require_playable
from .._engine.deal import new_game
from .._errors import require_at_least
from .._ground.checks import require_int, wrong_type
from .._rules import Rules
from ..bots import Bot, BotError, play_game
from ._parcel import Parcel
from ._simulation import Simulation
from ._tally import Tally

BotFactory = Callable[[Random], Bot]

# Enough batches that no worker idles long at the end, each small enough for steady progress.
_BATCHES = 128
_LARGEST_BATCH = 100
_FEWEST_PENDING = 64


def simulate(
    rules: Rules,
    bots: Iterable[BotFactory],
    *,
    games: int,
    seed: int,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    max_actions: int = 10_000,
) -> Simulation:
    """Play `games` games between new bots, one from each factory, moving them round the seats.

    The result depends on `seed`, and not on the `executor`. `progress` is told how many more
    games are done. A game that is not over after `max_actions` actions counts as unfinished.
    """
    factories = _factories(bots)
    require_playable(rules, len(factories))
    games = require_at_least("games", games, 1)
    max_actions = require_at_least("max_actions", max_actions, 1)
    seed = require_int("seed", seed)
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function, such as a progress bar's update", progress)

    match = Match(rules, factories, seed, max_actions)
    total = Tally(len(factories))
    with closing(_tallies(match, games, executor)) as tallies:
        for tally in tallies:
            total.add(tally)
            if progress is not None:
                progress(tally.games)
    return total.report()


def _factories(bots: Iterable[BotFactory]) -> tuple[BotFactory, ...]:
    if not isinstance(bots, Iterable):
        raise wrong_type("bots", "a list with one factory for each seat", bots)
    factories = tuple(bots)
    for index, factory in enumerate(factories):
        if not callable(factory):
            expected = "a class or a function that makes a bot from a Random"
            raise wrong_type(f"bots[{index}]", expected, factory)
    return factories


@attrs.frozen
class Match:
    """All that a worker needs to play any of the games, given only its number."""

    rules: Rules
    factories: tuple[BotFactory, ...]
    seed: int
    max_actions: int

    def play(self, numbers: range) -> Tally:
        players = len(self.factories)
        tally = Tally(players)
        for number in numbers:
            seating = self._seating(number)
            try:
                deal = self._generator(number, "deal").getrandbits(64)
                start = new_game(self.rules, players, seed=deal)
                bots = [self._new_bot(number, bot) for bot in seating]
                record = play_game(start, bots, max_actions=self.max_actions)
            except Exception as error:
                order = ", ".join(f"bots[{bot}]" for bot in seating)
                error.add_note(f"This was game {number}, in which the seats held {order}.")
                raise
            tally.count(record, seating, [type(bot).__name__ for bot in bots])
        return tally

    def play_in_worker(self, numbers: range) -> Tally | Parcel:
        try:
            return self.play(numbers)
        except BotError as error:
            return Parcel(error)

    def _new_bot(self, game: int, bot: int) -> Bot:
        try:
            return self.factories[bot](self._generator(game, bot))
        except TypeError as error:
            error.add_note(f"bots[{bot}] is called with one argument, a random.Random.")
            raise

    def _seating(self, game: int) -> list[int]:
        """The bot in each seat. All move on by one for each game, until they have been round.

        They then draw new neighbours, for it matters much who plays after whom.
        """
        players = len(self.factories)
        lap, step = divmod(game, players)
        order = [*range(players)]
        if lap:
            draw = self._generator(lap, "seats").random
            order.sort(key=lambda _: draw())
        return [order[seat - step] for seat in range(players)]

    def _generator(self, game: int, user: int | str) -> Random:
        # A text seed is hashed, so no bot's generator tells of the deal or of another's.
        return Random(f"{self.seed:x} {game} {user}")


def _tallies(match: Match, games: int, executor: Executor | None) -> Generator[Tally, None, None]:
    """The games' results in order, so that the first error is the same on every executor."""
    if executor is None:
        yield from map(match.play, _batches(games, 1))
        return
    size = max(1, min(games // _BATCHES, _LARGEST_BATCH))
    most_pending = max(_FEWEST_PENDING, 2 * (os.cpu_count() or 1))
    pending: deque[Future[Tally | Parcel]] = deque()
    try:
        for batch in _batches(games, size):
            pending.append(executor.submit(match.play_in_worker, batch))
            if len(pending) == most_pending:
                yield _received(pending.popleft())
        while pending:
            yield _received(pending.popleft())
    finally:
        for future in pending:
            future.cancel()


def _received(future: Future[Tally | Parcel]) -> Tally:
    result = future.result()
    if isinstance(result, Parcel):
        raise result.unpack()
    return result


def _batches(games: int, size: int) -> Iterator[range]:
    return (range(first, min(first + size, games)) for first in range(0, games, size))
