"""Add who has which work open to mark, the links between two versions' mistakes, and what a partner has agreed to."""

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
