"""What may be typed after `bluffcore`."""

import argparse
import os
from typing import NoReturn

from .. import presets
from .._ground.words import quoted

_MOST_JOBS = 61  # a process pool on Windows takes no more


class BadInput(Exception):
    """The command cannot do as it was asked. Each argument is a line that says why."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}. See '{self.prog} --help'.")


def parser() -> argparse.ArgumentParser:
    top = _Parser(
        prog="bluffcore",
        description="Read, check and playtest rules for the card game Bluff.",
        epilog=f"The presets are {', '.join(presets.names())}.",
    )
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in {
        "describe": "print the rule sheet",
        "check": "audit the rules for errors, dead ends and loopholes",
        "playtest": "measure length and fairness, and whether skill, lying and calling pay",
        "compare": "playtest two rule sets on the same deals, and say which differences are real",
    }.items():
        command = commands.add_parser(name, help=summary, description=summary, epilog=top.epilog)
        add = command.add_argument
        add("rules", metavar="RULES", help="a preset's name, or a .json or .toml file")
        if name == "compare":
            add("other", metavar="OTHER", help="likewise")
        add("--players", type=_number, metavar="N", help="default: 4, or the nearest that can play")
        add("--json", action="store_true", help="print JSON")
        add("--strict", action="store_true", help="exit with 1 on a warning too")
        if name in ("playtest", "compare"):
            cores = min(os.cpu_count() or 1, _MOST_JOBS)
            add("--games", type=_positive, default=400, metavar="N", help="deals (default: 400)")
            add("--seed", type=_number, default=0, metavar="N", help="default: 0")
            add("--jobs", type=_jobs, default=cores, metavar="N", help="default: one for each core")
            add("--plot", metavar="FILE", help="draw it too, as .png, .svg or .pdf")
    return top


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is no whole number") from None


def _positive(text: str) -> int:
    if (number := _number(text)) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return number


def _jobs(text: str) -> int:
    if (number := _positive(text)) > _MOST_JOBS:
        raise argparse.ArgumentTypeError(f"it must be at most {_MOST_JOBS}")
    return number
