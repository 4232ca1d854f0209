import os

from hypothesis import HealthCheck, settings

# Seeded and quick by default. HYPOTHESIS_PROFILE=thorough searches afresh, and for longer.
settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=2000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
