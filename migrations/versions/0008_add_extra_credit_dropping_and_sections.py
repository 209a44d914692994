"""Add extra credit, dropping the lowest grades, deadlines by section, and the deadlines that were moved."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("courses", sa.Column("drop_lowest", sa.Integer(), server_default="0", nullable=False))
    op.add_column("overrides", sa.Column("extra", sa.Double(), server_default="0", nullable=False))
    op.add_column("policies", sa.Column("droppable", sa.Boolean(), server_default=sa.true(), nullable=False))
    op.add_column("policies", sa.Column("sections", sa.JSON(), nullable=True))
    op.add_column("policies", sa.Column("former_deadlines", sa.JSON(), nullable=True))
