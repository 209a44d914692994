"""Triggers that give a person a new revision whenever a row that their grades are derived from changes.

The database does it, in the transaction of the change, so no writer can forget. A revision is a set of random tokens
and not a counter: a counter would come back to an old value after a rollback or a restore, and on PostgreSQL its row
lock would make uploads and regrades wait for each other. A change adds a token and deletes the older ones that no other
transaction holds. So a person has one token, or a few after changes that overlapped, and no set ever comes back.

The triggers are not part of a migration. They are removed before each upgrade and installed after it, because SQLite
silently drops the triggers of a table that a migration rebuilds.
"""

from sqlalchemy import Connection

_OWNER = "SELECT {row}.person_id AS person_id"
_PARTNERS = "SELECT person_id FROM shared_submissions WHERE submission_id = {row}.%s"

WATCHED = {
    "allowances": _OWNER,
    "enrolments": _OWNER,
    "marks": _OWNER,
    "overrides": _OWNER,
    "shared_submissions": _OWNER,
    "submissions": f"{_OWNER} UNION {_PARTNERS % 'id'}",
    "runs": f"SELECT person_id FROM submissions WHERE id = {{row}}.submission_id UNION {_PARTNERS % 'submission_id'}",
}
"""Each table that a student's record is read from, with a query for the people whom one of its rows concerns."""

_PREFIX = "renew_grades"
_ROWS = {"insert": ("NEW",), "update": ("OLD", "NEW"), "delete": ("OLD",)}
_TOKEN = {"sqlite": "hex(randomblob(16))", "postgresql": "CAST(gen_random_uuid() AS text)"}


def install_triggers(connection: Connection) -> None:
    """Also gives everyone a new revision, since rows may have changed while there were no triggers."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET CONSTRAINTS ALL IMMEDIATE")  # it alters no table that has checks pending
    create = _create_on_sqlite if connection.dialect.name == "sqlite" else _create_on_postgresql
    for table, concerned in WATCHED.items():
        for event, rows in _ROWS.items():
            # A new run counts for nobody until its submission points to it.
            if (table, event) != ("runs", "insert"):
                create(connection, table, event, " UNION ".join(concerned.format(row=row) for row in rows))
    connection.exec_driver_sql("DELETE FROM grade_revisions")
    connection.exec_driver_sql(_add_tokens(connection, "SELECT id AS person_id FROM people"))


def remove_triggers(connection: Connection) -> None:
    """For a migration or a bulk copy. Call `install_triggers` before anything else writes."""
    if connection.dialect.name == "sqlite":
        listing = f"SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB '{_PREFIX}*'"
        drop = "DROP TRIGGER {}"
    else:
        listing = f"SELECT proname FROM pg_proc WHERE starts_with(proname, '{_PREFIX}') AND pg_function_is_visible(oid)"
        drop = "DROP FUNCTION {} CASCADE"
    for name in connection.exec_driver_sql(listing).scalars().all():
        connection.exec_driver_sql(drop.format(name))


def _add_tokens(connection: Connection, people: str) -> str:
    token = _TOKEN[connection.dialect.name]
    return f"INSERT INTO grade_revisions (person_id, token) SELECT person_id, {token} FROM ({people}) AS people"


def _create_on_sqlite(connection: Connection, table: str, event: str, people: str) -> None:
    connection.exec_driver_sql(f"""
        CREATE TRIGGER {_PREFIX}_{table}_{event} AFTER {event} ON {table} BEGIN
            DELETE FROM grade_revisions WHERE person_id IN ({people});
            {_add_tokens(connection, people)};
        END""")


def _create_on_postgresql(connection: Connection, table: str, event: str, people: str) -> None:
    name = f"{_PREFIX}_{table}_{event}"
    wait = ""
    if table == "shared_submissions":
        # A transaction that changes the submission meanwhile would not see this partner, so the two take turns.
        wait = "PERFORM FROM submissions WHERE id = NEW.submission_id FOR SHARE;"
    elif table == "runs":
        wait = "PERFORM FROM submissions WHERE id = OLD.submission_id FOR NO KEY UPDATE;"
    connection.exec_driver_sql(f"""
        CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
            {wait}
            DELETE FROM grade_revisions WHERE ctid = ANY(ARRAY(
                SELECT ctid FROM grade_revisions WHERE person_id = ANY(ARRAY({people})) FOR UPDATE SKIP LOCKED
            ));
            {_add_tokens(connection, people)};
            RETURN NULL;
        END $$""")
    connection.exec_driver_sql(f"CREATE TRIGGER {name} AFTER {event} ON {table} FOR EACH ROW EXECUTE FUNCTION {name}()")
