"""Add imports, how well a submission's time is known, its original names, and setting it aside."""

import re
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_SUMMARY = re.compile(r"Imported ([\d,]+) submissions? to (\S+) from (\w+)")
_BACKGROUND = 2


def upgrade() -> None:
    imports = op.create_table(
        "class_imports",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("assignment_id", sa.Integer(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("lms_points", sa.Double(), nullable=True),
        sa.Column("actor_id", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["assignment_id"], ["assignments.id"], name="fk_class_imports_assignment_id"),
        sa.ForeignKeyConstraint(["actor_id"], ["people.id"], name="fk_class_imports_actor_id"),
        sa.PrimaryKeyConstraint("id", name="pk_class_imports"),
    )
    op.create_index("ix_class_imports_assignment_id", "class_imports", ["assignment_id"])
    with op.batch_alter_table("submissions") as batch:
        batch.add_column(sa.Column("origins", sa.JSON(), nullable=True))
        batch.add_column(sa.Column("ungraded", sa.JSON(), nullable=True))
        batch.add_column(sa.Column("import_id", sa.Integer(), nullable=True))
        batch.add_column(sa.Column("piece", sa.Text(), nullable=True))
        batch.add_column(sa.Column("is_timed", sa.Boolean(), server_default=sa.true(), nullable=False))
        batch.add_column(sa.Column("called_late", sa.Boolean(), nullable=True))
        batch.add_column(sa.Column("days_late", sa.Integer(), nullable=True))
        batch.add_column(sa.Column("set_aside", sa.Text(), nullable=True))
        batch.add_column(sa.Column("set_aside_reason", sa.Text(), nullable=True))
        batch.create_foreign_key("fk_submissions_import_id", "class_imports", ["import_id"], ["id"])
        batch.create_index("ix_submissions_import_id", ["import_id"])
    op.add_column("policies", sa.Column("lms_points", sa.Double(), nullable=True))
    _record_earlier_imports(op.get_bind(), imports)


def _record_earlier_imports(connection: sa.Connection, imports: sa.Table) -> None:
    """The audit log says how many submissions each import added, and only imports were graded in the background."""
    moment = sa.DateTime(timezone=True)
    imported: dict[tuple[int, str], list[Any]] = defaultdict(list)
    background = sa.text("""
        SELECT s.id, s.assignment_id, s.arrived_at, a.course_id, a.slug, a.due_at
        FROM submissions s JOIN assignments a ON a.id = s.assignment_id JOIN jobs j ON j.submission_id = s.id
        WHERE j.kind = 'grade' AND j.priority = :priority AND j.created_at = s.arrived_at ORDER BY s.id
    """).columns(arrived_at=moment, due_at=moment)
    for row in connection.execute(background, {"priority": _BACKGROUND}):
        imported[row.course_id, row.slug].append(row)

    logged = sa.text("""
        SELECT course_id, actor_id, summary, created_at FROM audit_entries WHERE action = 'archive.import' ORDER BY id
    """).columns(created_at=moment)
    entries: dict[tuple[int, str], list[tuple[Any, int, str]]] = defaultdict(list)
    for entry in connection.execute(logged):
        if found := _SUMMARY.fullmatch(entry.summary):
            entries[entry.course_id, found[2]].append((entry, int(found[1].replace(",", "")), found[3]))

    update = sa.text("UPDATE submissions SET import_id = :import_id, is_timed = :is_timed WHERE id = :id")
    for key, left in imported.items():
        for number, (entry, count, system) in enumerate(entries[key]):
            # An import that was cut short has no entry, so the first one takes whatever the later ones do not.
            spare = 0 if number else max(0, len(left) - sum(each[1] for each in entries[key]))
            rows, left = left[: count + spare], left[count + spare :]
            if not rows:
                continue
            values = {"system": system, "actor_id": entry.actor_id, "created_at": entry.created_at}
            adding = imports.insert().values(assignment_id=rows[0].assignment_id, **values).returning(imports.c.id)
            import_id = connection.scalar(adding)
            # Work without a time was given that of the import, or the due time of that day if it was earlier.
            made_up = {entry.created_at, rows[0].due_at}
            if system == "Canvas" or (len(rows) > 1 and len({row.arrived_at for row in rows}) == 1):
                made_up |= {row.arrived_at for row in rows}
            is_timed = {row.id: system not in ("Canvas", "Moodle") or row.arrived_at not in made_up for row in rows}
            connection.execute(update, [{"import_id": import_id, "is_timed": v, "id": k} for k, v in is_timed.items()])
