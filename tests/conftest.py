import os
from pathlib import Path

import pytest
from harness import Builds, Input


@pytest.fixture(scope="session")
def builds(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = Path(os.environ.get("BINDWRIGHT_TEST_BUILDS", shared / "builds"))
    folder.mkdir(exist_ok=True)
    return Builds(folder)


@pytest.fixture(scope="module")
def m(request, builds):
    """The Python module of the library in the test's own folder."""
    return builds.module(Input(request.path.parent))


def pytest_make_parametrize_id(val):
    return val.name if isinstance(val, Input) else None
