"""While the games are played: the other cores, and a line that shows how far they are."""

import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    # Ctrl-C is for this process alone, or each worker would print a traceback.
    deaf = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=deaf)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A function that rewrites one line, which is wiped at the end. Only a terminal gets it."""
    shown = ""

    def show(text: str) -> None:
        nonlocal shown
        if sys.stderr and sys.stderr.isatty():  # it is None if it was closed
            print(f"\r{' ' * len(shown)}\r{text}", end="", file=sys.stderr, flush=True)
            shown = text

    try:
        yield show
    finally:
        show("")


@contextmanager
def progress_line(games: int) -> Iterator[Callable[[int], None]]:
    done = 0
    with status_line() as show:

        def advance(more: int) -> None:
            nonlocal done
            done += more
            show(f"[{'#' * (30 * done // games):30}] {done:,} of {games:,} deals")

        advance(0)
        yield advance
