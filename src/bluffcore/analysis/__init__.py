"""Finding out whether house rules work, and how bots fare under them."""

from ._audit import Audit, audit
from ._explore import Exploration, explore
from ._faults import Fault
from ._simulate import simulate
from ._simulation import Conduct, Simulation

__all__ = ["Audit", "Conduct", "Exploration", "Fault", "Simulation", "audit", "explore", "simulate"]
