"""Who sits in a seat, and the token that proves it."""

import hashlib
import secrets
from dataclasses import dataclass

BOT_NAMES = ("Fox", "Owl", "Lynx", "Crow", "Viper", "Badger", "Heron", "Mole", "Stoat", "Toad")


@dataclass(frozen=True)
class Player:
    """Only a hash of the token is kept, so the database gives no seat away. A bot has none."""

    name: str
    token_hash: str | None = None

    @property
    def is_bot(self) -> bool:
        return self.token_hash is None

    def holds(self, token: str) -> bool:
        return secrets.compare_digest(self.token_hash or "", _hashed(token))


Seats = list[Player | None]


def new_player(name: str) -> tuple[Player, str]:
    token = secrets.token_urlsafe(32)
    return Player(name, _hashed(token)), token


def is_taken(name: str, seats: Seats) -> bool:
    return any(player and player.name.casefold() == name.casefold() for player in seats)


def filled_with_bots(seats: Seats) -> Seats:
    names = (name for name in BOT_NAMES if not is_taken(name, seats))
    return [player or Player(next(names)) for player in seats]


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
