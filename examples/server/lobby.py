"""Choosing house rules. The form comes from the library, so a new policy needs nothing here."""

from bluffcore import DecodeError, InvalidRules, Problem, Rules, check, codec, policies, presets
from protocol import MAX_SEATS, Json, field


def form() -> Json:
    """The questions, the schema that gives each answer's options, and the presets."""
    return {
        "questions": [
            {
                "title": question.title,
                "answers": [answer.name for answer in question.answers],
                "optional": question.default is None,
            }
            for question in policies.QUESTIONS
        ],
        "schema": codec.schema(Rules),
        "presets": {name: codec.to_data(presets.get(name)) for name in presets.names()},
        "max_seats": MAX_SEATS,
    }


def review(message: Json) -> tuple[Rules | None, list[Problem]]:
    """The rules that a message asks for, if they can be read, and all that is wrong with them."""
    players = field(message, "players", int)
    try:
        rules = codec.from_data(message.get("rules"), Rules)
    except InvalidRules as error:
        return None, [*error.problems]
    except DecodeError as error:
        return None, [Problem("unreadable", "error", str(error))]
    if players > MAX_SEATS:
        return rules, [Problem("table_size", "error", f"A table has at most {MAX_SEATS} seats.")]
    return rules, [*check(rules, players)]
