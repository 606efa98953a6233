import os
from importlib.util import find_spec

import pytest

from tests.core.store.postgres_server import PostgresServer, find_programs


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if not programs or not find_spec("psycopg"):
        lacking = "PostgreSQL tests left out: they need its server programs and the extra [postgres]"
        if os.environ.get("CI") == "true" or os.environ.get("WOUNDLEDGER_REQUIRE_POSTGRES"):
            pytest.fail(lacking)
        pytest.skip(lacking)
    server = PostgresServer(programs)
    try:
        server.start()
        yield server
    finally:
        server.remove()


@pytest.fixture
def url(postgres):
    return postgres.empty_database()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ledger.db"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.server)])
def db(request):
    """Where a ledger can be made, once in each kind of database."""
    return request.getfixturevalue("path" if request.param == "sqlite" else "url")
