"""Finding the problems in a rule set."""

from ._errors import InvalidRules, Problem
from ._rules import Rules
from ._values import require_int, wrong_type
from .policies._setup import MAX_PLAYERS


def check(rules: Rules, players: int | None = None) -> tuple[Problem, ...]:
    """Every problem that these rules have with this many players, errors first.

    Without `players`, the problems that they have with every number that they allow.
    """
    if type(rules) is not Rules:
        raise wrong_type("rules", "a Rules", rules)
    if players is None:
        problems = _for_every_number(rules)
    else:
        require_int("players", players)
        if 2 <= players <= MAX_PLAYERS:
            problems = _problems(rules, players)
        else:  # no game has such a table, so other policies are spared the number
            problems = [*rules._players.problems(rules, players), *_for_every_number(rules)]
    return tuple(sorted(problems, key=lambda problem: problem.severity != "error"))


def require_playable(rules: Rules, players: int) -> None:
    require_int("players", players)
    errors = [problem for problem in check(rules, players) if problem.severity == "error"]
    if errors:
        raise InvalidRules(errors)


def _problems(rules: Rules, players: int) -> list[Problem]:
    problems = []
    for policy in rules.policies:
        for problem in policy.problems(rules, players):
            if not isinstance(problem, Problem):
                raise wrong_type(f"Each of {type(policy).__name__}.problems", "a Problem", problem)
            problems.append(problem)
    return problems


def _for_every_number(rules: Rules) -> list[Problem]:
    allowed = range(rules._players.min, rules._players.max + 1)
    fewest, *others = [_problems(rules, players) for players in allowed]

    def recurs(problem: Problem, among: list[Problem]) -> bool:
        # A message may name the number of players, and still be about the same problem.
        reworded = [(other.code, other.policies) for other in among if other not in fewest]
        return problem in among or (problem.code, problem.policies) in reworded

    return [problem for problem in fewest if all(recurs(problem, among) for among in others)]
