"""Add the time that jobs have lost by being set aside."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("lost_seconds", sa.Integer(), server_default="0", nullable=False))
