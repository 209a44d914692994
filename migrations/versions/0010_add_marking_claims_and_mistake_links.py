"""Add claims on work to mark, what a mark is out of, links between versions' mistakes, and what a partner agreed to."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "marking_claims",
        sa.Column("submission_id", sa.Integer(), sa.ForeignKey("submissions.id"), primary_key=True),
        sa.Column("marker_id", sa.Integer(), sa.ForeignKey("people.id"), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "behaviour_links",
        sa.Column("later_id", sa.Integer(), sa.ForeignKey("behaviours.id"), primary_key=True),
        sa.Column("earlier_id", sa.Integer(), sa.ForeignKey("behaviours.id"), primary_key=True),
    )
    op.add_column("pairings", sa.Column("agreed_attempts", sa.Integer(), nullable=True))
    op.add_column("marks", sa.Column("out_of", sa.Double(), nullable=True))
    _record_what_marks_are_out_of(op.get_bind())


def _record_what_marks_are_out_of(connection: sa.Connection) -> None:
    """They have counted against the current version so far."""
    current = sa.text("SELECT a.id, v.problems FROM assignments a JOIN assignment_versions v ON v.id = a.version_id")
    record = sa.text("UPDATE marks SET out_of = :points WHERE assignment_id = :assignment AND problem = :problem")
    for assignment, problems in connection.execute(current.columns(problems=sa.JSON())).all():
        for each in problems:
            if each["check"] == "manual":
                connection.execute(record, {"points": each["points"], "assignment": assignment, "problem": each["id"]})
