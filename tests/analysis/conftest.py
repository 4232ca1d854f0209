import pytest

from bluffcore.analysis import _audit


@pytest.fixture
def brief_audit(monkeypatch):
    """A fifth of the work, for tests that do not depend on how hard an audit looks."""
    for budget in "POSITIONS", "LONG_ACTIONS", "WILD_ACTIONS", "PLAIN_ACTIONS", "SECOND_LOOK":
        monkeypatch.setattr(_audit, f"_{budget}", getattr(_audit, f"_{budget}") // 5)
