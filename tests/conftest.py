import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.browser_fixture", "tests.command_fixture"]

# The tests run side by side, so each keeps to one thread.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# As in pyproject.toml, for the commands that tests start: users would see these warnings.
os.environ["PYTHONWARNINGS"] = "error::FutureWarning"

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("quick", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("quick")


def pytest_itemcollected(item):
    """Tests that share a fitted model go to one worker, so that it is fitted once."""
    group = "example" if "example_model" in item.fixturenames else str(item.path)
    item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def shared():
    """Other people's data files, which are kept beside the checkout and never in it."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{SHARED} is absent")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def descriptor_cache(tmp_path_factory):
    """One fresh cache for the run, shared by its workers; never the user's own."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "cache"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RXNCAST_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session", autouse=True)
def no_helpers():
    """The tests already fill every core. Commands that they start still have helpers."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rxncast.validation.parallel.MOST_PROCESSES", 1)
        yield


@pytest.fixture(scope="session")
def example_model(descriptor_cache):
    """A fit of the example table. Do not modify it."""
    import rxncast

    return rxncast.fit(rxncast.example_table())
