"""Profiles: `quick` repeats the same examples in every run, and `deep` draws many fresh ones."""

from hypothesis import HealthCheck, settings

slow = [HealthCheck.too_slow]
common = {"deadline": None, "database": None, "suppress_health_check": slow, "print_blob": True}
settings.register_profile("quick", max_examples=150, derandomize=True, **common)
settings.register_profile("deep", max_examples=3000, derandomize=False, **common)


def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "quick")
