"""Keep a platform's sources of a role apart, and add ended sessions, corrected names and drops that wait."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "ended_sessions",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_ended_sessions")),
    )
    op.add_column("people", sa.Column("name_corrected", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("lti_contexts", sa.Column("product", sa.Text(), nullable=True))
    op.add_column("lti_contexts", sa.Column("held_drops", sa.JSON(), nullable=True))
    op.add_column("lti_scores", sa.Column("submitted_at", sa.DateTime(timezone=True), nullable=True))
    for name in ("launch_role", "roster_role", "granted_role"):
        op.add_column("lti_members", sa.Column(name, sa.Text(), nullable=True))
    # So the next reading of the roster takes back a role that only a launch gave.
    op.execute("UPDATE lti_members SET granted_role = role")
