"""Migrations, and what they refuse."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from grader.model.errors import GraderFault
from grader.storage import migrate, transfer
from grader.storage.database import Database
from grader.storage.tables import schema
from grader.wiring.database import open_current, serve_lock
from grader.wiring.settings import Settings
from tests.fixtures.service import on_both_databases

HEAD = migrate.known_revisions()[0]


@pytest.fixture(params=["sqlite", "postgresql"])
def settings(request, tmp_path):
    """Of an installation without tables."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return Settings(data=tmp_path, database_url=url)


def at_first_revision(settings):
    with closing(Database(settings.database)) as database:
        migrate.upgrade(database, "0001")
        with database.write() as session:
            session.execute(text("INSERT INTO secrets (name, value) VALUES ('old', 'kept')"))


@on_both_databases
def test_migrations_and_tables_agree(service):
    with service.read() as session:
        context = MigrationContext.configure(session.connection(), opts={"compare_server_default": True})
        assert compare_metadata(context, schema()) == []


def test_revisions_are_one_chain_in_the_order_of_their_file_names():
    scripts = ScriptDirectory.from_config(migrate.configuration())
    assert scripts.get_heads() == [HEAD]
    assert [script.revision for script in scripts.walk_revisions()] == migrate.known_revisions()


def test_an_upgrade_comes_after_a_backup(settings):
    at_first_revision(settings)
    with closing(open_current(settings, upgrade=True)) as database, database.read() as session:
        assert migrate.stored_revision(database) == HEAD
        assert session.scalar(text("SELECT value FROM secrets")) == "kept"
    [path] = (settings.data / "backups").iterdir()
    with transfer.open_backup(path) as backup, backup.read() as session:
        assert migrate.stored_revision(backup) == "0001"
        assert session.scalar(text("SELECT value FROM secrets")) == "kept"


def test_no_upgrade_without_its_backup(settings):
    at_first_revision(settings)
    (settings.data / "backups").write_text("in the way")
    with pytest.raises(GraderFault, match="backup"):
        open_current(settings, upgrade=True)
    with closing(Database(settings.database)) as database:
        assert migrate.stored_revision(database) == "0001"


def test_no_upgrade_under_a_running_service(settings):
    at_first_revision(settings)
    running = partial(serve_lock, settings, shared=True)
    with running(), running(), pytest.raises(GraderFault, match=r"older release.*Stop it first"):
        open_current(settings, upgrade=True)


def test_a_shared_database_is_upgraded_only_on_request(postgres, tmp_path):
    settings = Settings(data=tmp_path, database_url=postgres.new_database())
    at_first_revision(settings)
    with pytest.raises(GraderFault, match="grader migrate"):
        open_current(settings)


def test_data_from_a_newer_release_are_refused(settings):
    with closing(open_current(settings)) as database, database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(GraderFault, match="newer release"):
        open_current(settings, upgrade=True)


def test_processes_that_start_together_make_the_tables_once(settings):
    def start(_):
        with closing(open_current(settings)) as database:
            return migrate.stored_revision(database)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(start, range(3))) == [HEAD] * 3
