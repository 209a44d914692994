"""What both databases must do alike."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import IntegrityError, StatementError

from grader.service.secrets import secret
from grader.storage.database import Database, Unavailable
from grader.storage.files import load_files, store_files
from grader.storage.migrate import upgrade
from grader.storage.tables.files import Blob
from grader.storage.tables.people import Person
from grader.storage.tables.tokens import Token
from tests.fixtures.service import on_both_databases


@on_both_databases
def test_files_come_back_byte_for_byte_and_are_stored_once(service):
    files = {"a.pl": bytes(range(256)), "copy/ä.pl": bytes(range(256)), "empty": b""}
    for _ in range(2):
        with service.write() as session:
            manifest = store_files(session, files)
    with service.read() as session:
        assert load_files(session, manifest) == files
        assert session.scalar(select(func.count()).select_from(Blob)) == 2


@on_both_databases
def test_a_time_keeps_its_instant_and_text_survives_a_nul(service):
    repeated_hour = datetime(2026, 10, 25, 2, 30, 0, 7, ZoneInfo("Europe/Berlin"), fold=1)
    with service.write() as session:
        session.add(Person(login="a", name="A\0🙂", created_at=repeated_hour))
    with service.read() as session:
        person = session.scalars(select(Person)).one()
        assert (person.created_at, person.name) == (datetime(2026, 10, 25, 1, 30, 0, 7, UTC), "A\ufffd🙂")


@on_both_databases
def test_a_time_without_a_zone_is_refused(service):
    with pytest.raises(StatementError, match="needs a zone"), service.write() as session:
        session.add(Person(login="a", name="A", created_at=service.now().replace(tzinfo=None)))


@on_both_databases
def test_a_broken_reference_undoes_its_whole_transaction(service):
    with pytest.raises(IntegrityError), service.write() as session:
        store_files(session, {"a": b"a"})
        session.add(Token(person_id=404, hash="", label="", created_at=service.now()))
    with service.read() as session:
        assert session.scalar(select(Blob)) is None


@on_both_databases
def test_everyone_gets_the_same_secret(service):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: secret(service, "session"), range(8)))) == 1


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_clients_share_a_pgbouncer_and_a_stalled_transaction_still_times_out(postgres, emptied_postgresql, mode):
    with postgres.behind_pgbouncer(emptied_postgresql(), mode) as url:
        for client in range(2):
            with closing(Database(url)) as database:
                upgrade(database)
                # Often enough for the driver to prepare the statements, under names that each client uses.
                for number in range(8):
                    with database.write() as session:
                        store_files(session, {"a": bytes([client, number])})
                        assert session.scalar(text("SHOW idle_in_transaction_session_timeout")) == "30s"
                with database.read() as session:
                    assert session.scalar(select(func.count()).select_from(Blob)) == 8 * (client + 1)


def test_a_database_that_is_away_or_damaged_is_our_fault_and_shows_no_password(tmp_path):
    (tmp_path / "damaged").write_bytes(b"not a database" * 100)
    for url in (f"sqlite:///{tmp_path}/damaged", f"postgresql://grader:hunter2@/none?host={tmp_path}"):
        database = Database(url)
        with pytest.raises(Unavailable) as caught, database.read() as session:
            session.scalar(select(Blob))
        assert "hunter2" not in f"{caught.value} {database}"
