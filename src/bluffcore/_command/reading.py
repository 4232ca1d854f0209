"""The rules and the number of players that the arguments name."""

import re
import tomllib
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from .. import codec, presets
from .._check.problems import check
from .._errors import DecodeError, InvalidRules, ParseError, Problem
from .._ground.words import quoted
from .._rules import Rules
from ..codec._text import MAX_BYTES
from ..policies._setup import MAX_PLAYERS
from .arguments import BadInput

MAX_TOML_BYTES = 16 * 2**10  # tomllib's time and memory grow with the square of a key's length
_USUAL_PLAYERS = 4


def read_rules(source: str) -> tuple[Rules, list[Problem]]:
    """The rules, and what building them warned of: that is only ever ranks out of order."""
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as heard:
        rules = _rules(source)
    found = (Problem("unordered", "warning", str(each.message), ["deck"]) for each in heard or ())
    return rules, [about(source, problem) for problem in found]


def _rules(source: str) -> Rules:
    """A bare word is a preset, and anything with a suffix or a folder is a file."""
    path = Path(source)
    if not path.suffix and path.name == source:
        try:
            return presets.get(source)
        except ParseError as error:
            raise BadInput(f"{error} A rules file's name ends in .json or .toml.") from None
    suffix = path.suffix.lower()
    if suffix not in (".json", ".toml"):
        raise BadInput(f"{source}: a rules file's name must end in .json or .toml.")
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if suffix == ".json":
            return codec.loads(content, Rules)
        return codec.from_data(_toml(source, content), Rules)
    except OSError as error:
        raise BadInput(f"{source}: {error.strerror}.") from None
    except DecodeError as error:
        lines = (line.removeprefix("$: ") for line in str(error).split("\n"))
        raise BadInput(*(f"{source}: {line}" for line in lines)) from None
    except InvalidRules as error:
        raise InvalidRules(about(source, problem) for problem in error.problems) from None


def about(source: str, problem: Problem) -> Problem:
    return attrs.evolve(problem, message=f"{source}: {problem.message}")


def _toml(source: str, content: bytes) -> dict[str, Any]:
    if len(content) > MAX_TOML_BYTES:
        raise BadInput(f"{source}: longer than the limit of {MAX_TOML_BYTES // 2**10} KiB.")
    try:
        text = content.decode("utf-8-sig")
        data = tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise BadInput(f"{source}: not UTF-8 at byte {error.start}: save it as UTF-8.") from None
    except ValueError as error:
        raise BadInput(f"{source}: not TOML: {error}{_line_at_fault(text, error)}.") from None
    except RecursionError:
        raise BadInput(f"{source}: nested too deeply.") from None
    if not data:  # which would pass for the default rules
        raise BadInput(f"{source}: it names no preset and no policies.")
    return {key: _with_nulls(value) for key, value in data.items()}


def _line_at_fault(text: str, error: ValueError) -> str:
    """Quoted, which shows what the eye misses, such as a special space."""
    found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return ": " + quoted(text.split("\n")[int(found[1]) - 1].rstrip("\r")) if found else ""


def _with_nulls(policies: object) -> object:
    """TOML has no null, so an option says "none" instead."""
    if not (isinstance(policies, list) and all(isinstance(each, dict) for each in policies)):
        return policies
    nulls = "none", "None", "null"
    return [
        {key: None if value in nulls else value for key, value in policy.items()}
        for policy in policies
    ]


def table_size(rule_sets: Sequence[tuple[str, Rules]], asked: int | None) -> int:
    """The number of players that was asked for, or else the usual one that suits all the rules."""

    def objections(players: int) -> list[str]:
        return [
            about(source, problem).message
            for source, rules in rule_sets
            for problem in check(rules, players)
            if problem.severity == "error"
        ]

    if asked is not None:
        if found := objections(asked):
            raise BadInput(found[0])
        return asked
    for players in sorted(range(2, MAX_PLAYERS + 1), key=lambda n: abs(n - _USUAL_PLAYERS)):
        if not objections(players):
            return players
    raise BadInput("No number of players can play by both of these rule sets.")
