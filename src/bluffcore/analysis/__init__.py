"""Finding out whether house rules work, what game they make, and how bots fare under them."""

from ._audit import Audit, audit
from ._compare import Comparison, compare
from ._decisions import decisions
from ._estimate import Estimate
from ._explore import Exploration, explore
from ._faults import Fault
from ._playtest import Playtest, playtest
from ._simulate import simulate
from ._simulation import Conduct, Simulation

__all__ = [
    "Audit",
    "Comparison",
    "Conduct",
    "Estimate",
    "Exploration",
    "Fault",
    "Playtest",
    "Simulation",
    "audit",
    "compare",
    "decisions",
    "explore",
    "playtest",
    "simulate",
]
