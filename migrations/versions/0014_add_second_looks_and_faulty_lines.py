"""Add the second look at programs with full marks, and the faulty lines of the others."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "second_looks",
        sa.Column("version_id", sa.Integer(), sa.ForeignKey("assignment_versions.id"), primary_key=True),
        sa.Column("newest_run", sa.Integer(), nullable=False),
        sa.Column("job_id", sa.Integer(), sa.ForeignKey("jobs.id"), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("found", sa.JSON(), nullable=False),
    )
    op.create_table(
        "second_look_programs",
        sa.Column("version_id", sa.Integer(), sa.ForeignKey("assignment_versions.id"), primary_key=True),
        sa.Column("submission_id", sa.Integer(), sa.ForeignKey("submissions.id"), primary_key=True),
        sa.Column("progress", sa.JSON(), nullable=False),
    )
    op.create_table(
        "run_locations",
        sa.Column("run_id", sa.Integer(), sa.ForeignKey("runs.id"), primary_key=True),
        sa.Column("problem", sa.Text(), primary_key=True),
        sa.Column("change", sa.Text(), nullable=True),
        sa.Column("location_json", sa.Text(), nullable=False),
    )
