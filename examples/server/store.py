"""Tables in SQLite: the deal once, and then one row for each action."""

import json
import secrets
import sqlite3
import time
from collections.abc import Container
from dataclasses import asdict
from pathlib import Path

from bluffcore import Action, Expire, Record, Rules, State, codec
from protocol import KEEP_SECONDS, MAX_TABLES, Refused
from seats import Player, Seats

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS tables (
    id TEXT PRIMARY KEY, rules TEXT NOT NULL, seats TEXT NOT NULL, deal TEXT, changed REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS actions (
    table_id TEXT REFERENCES tables ON DELETE CASCADE, number INTEGER, action TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
);
"""


class Store:
    """Each method that writes has committed to disk when it returns."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # it holds everybody's cards
        self.db = sqlite3.connect(path, timeout=0.1)  # waiting for a lock would stop every table
        self.db.executescript(SCHEMA)

    def create(self, rules: Rules, seats: Seats, *, in_use: Container[str]) -> str:
        table_id = secrets.token_urlsafe(12)
        with self.db as db:
            old = db.execute(
                "SELECT id FROM tables WHERE changed < ?", [time.time() - KEEP_SECONDS]
            )
            abandoned = [row for row in old if row[0] not in in_use]
            db.executemany("DELETE FROM tables WHERE id = ?", abandoned)
            if db.execute("SELECT count(*) FROM tables").fetchone()[0] >= MAX_TABLES:
                raise Refused("server_full", f"All {MAX_TABLES:,} tables are taken. Try later.")
            row = table_id, codec.dumps(rules), _dumps(seats), time.time()
            db.execute("INSERT INTO tables VALUES (?, ?, ?, NULL, ?)", row)
        return table_id

    def update(self, table_id: str, seats: Seats, deal: State | None = None) -> None:
        with self.db as db:
            row = _dumps(seats), deal and codec.dumps(deal), time.time(), table_id
            db.execute("UPDATE tables SET seats = ?, deal = ?, changed = ? WHERE id = ?", row)

    def append(self, table_id: str, number: int, action: Action | Expire) -> None:
        with self.db as db:
            row = table_id, number, codec.dumps(action)
            db.execute("INSERT INTO actions VALUES (?, ?, ?)", row)
            db.execute("UPDATE tables SET changed = ? WHERE id = ?", (time.time(), table_id))

    def load(self, table_id: str) -> tuple[Rules, Seats, Record | None]:
        query = "SELECT rules, seats, deal FROM tables WHERE id = ?"
        row = self.db.execute(query, [table_id]).fetchone()
        if row is None:
            raise Refused("no_such_table", "There is no such table, or not any more.")
        rules, seats, deal = row
        query = "SELECT action FROM actions WHERE table_id = ? ORDER BY number"
        actions = [
            codec.loads(text, Action | Expire) for (text,) in self.db.execute(query, [table_id])
        ]
        return (
            codec.loads(rules, Rules),
            [player and Player(**player) for player in json.loads(seats)],
            Record(codec.loads(deal, State), actions) if deal else None,
        )


def _dumps(seats: Seats) -> str:
    return json.dumps([player and asdict(player) for player in seats])
