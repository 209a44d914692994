"""Add the grade cache. `grader.storage.migrate` installs its triggers after the last revision."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "grade_revisions",
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("person_id", "token", name=op.f("pk_grade_revisions")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "cached_grades",
        sa.Column("course_id", sa.Integer(), nullable=False),
        sa.Column("person_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("course_id", "person_id", name=op.f("pk_cached_grades")),
    )
