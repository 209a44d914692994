"""Backups, restores, and the move to PostgreSQL."""

from contextlib import closing

import pytest
from sqlalchemy import select

from grader.model.errors import BadInput
from grader.storage import transfer
from grader.storage.database import Database
from grader.storage.tables import schema
from grader.storage.tables.grade_cache import CACHE_TABLES
from grader.storage.tables.submissions import Run
from grader.wiring.database import move, open_current, restore, serve_lock
from grader.wiring.settings import Settings
from tests.fixtures.campus import grade_queued
from tests.fixtures.quick import WRONG, Class
from tests.fixtures.service import on_both_databases


def contents(database):
    with database.read() as session:
        tables = [(name, table) for name, table in schema().tables.items() if name not in CACHE_TABLES]
        return {name: session.execute(select(table).order_by(*table.primary_key)).all() for name, table in tables}


def fill(quick):
    quick.submit("ada", WRONG)
    grade_queued(quick.service)
    quick.submit("bob")
    return contents(quick.service.database)


def assert_goes_on(quick, service):
    """New rows get new ids, and the upload that was waiting is graded."""
    quick.service = service
    assert quick.submit("cy").id == 3
    grade_queued(service)
    assert [run.score for run in quick.rows(Run)] == [0, 2, 2]


@on_both_databases
@pytest.mark.parametrize("into", ["sqlite", "postgresql"])
def test_a_backup_of_either_database_restores_into_either(quick, into, request, new_service, tmp_path):
    before = fill(quick)
    transfer.back_up(quick.service.database, tmp_path / "odd name?#%41.sqlite3")
    [backup] = tmp_path.iterdir()
    assert backup.stat().st_mode & 0o777 == 0o600
    url = request.getfixturevalue("postgres").new_database() if into == "postgresql" else None
    settings = Settings(data=tmp_path / "new", database_url=url)
    assert restore(settings, backup) == sum(map(len, before.values()))
    restored = new_service(settings.database)
    with closing(restored.database):
        assert contents(restored.database) == before
        assert_goes_on(quick, restored)


@on_both_databases
def test_a_backup_is_of_one_moment(quick, tmp_path, monkeypatch):
    before, copy = fill(quick), transfer._copy

    def copy_then_upload(*arguments):
        count = copy(*arguments)
        quick.submit("cy")
        return count

    monkeypatch.setattr(transfer, "_copy", copy_then_upload)
    transfer.back_up(quick.service.database, tmp_path / "backup")
    with transfer.open_backup(tmp_path / "backup") as backup:
        assert contents(backup) == before


def test_nothing_is_ever_replaced(quick, tmp_path):
    backup, settings = tmp_path / "backup", Settings(data=tmp_path / "new")
    transfer.back_up(quick.service.database, backup)
    with pytest.raises(BadInput, match="exists already"):
        transfer.back_up(quick.service.database, backup)
    restore(settings, backup)
    with pytest.raises(BadInput, match="in use already"):
        restore(settings, backup)


def test_a_file_that_is_no_whole_backup_is_refused(quick, tmp_path):
    backup = tmp_path / "backup"
    transfer.back_up(quick.service.database, backup)
    whole = backup.read_bytes()
    for damaged in (b"", b"Name,Email\n" * 50, whole[: len(whole) // 2]):
        backup.write_bytes(damaged)
        with pytest.raises(BadInput, match="damaged"):
            restore(Settings(data=tmp_path / "new"), backup)


def test_the_move_to_postgresql(postgres, new_service, tmp_path):
    settings, url = Settings(data=tmp_path), postgres.new_database()
    open_current(settings).close()
    quick = Class(new_service(settings.database))
    before = fill(quick)
    quick.service.database.close()

    with serve_lock(settings), pytest.raises(BadInput, match="Stop it first"):
        move(settings, url)
    move(settings, url)

    with closing(Database(f"sqlite:///{settings.moved_file}")) as kept:
        assert contents(kept) == before
    with pytest.raises(BadInput, match="moved to PostgreSQL"):
        open_current(settings)
    moved = new_service(url)
    with closing(moved.database):
        assert contents(moved.database) == before
        assert_goes_on(quick, moved)
