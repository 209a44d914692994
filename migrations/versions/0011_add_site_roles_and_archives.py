"""Add roles on the site with their setup links, archived courses, and unpublished and removed assignments."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("people", sa.Column("site_role", sa.Text(), nullable=True))
    op.add_column("courses", sa.Column("archived_at", sa.DateTime(timezone=True), nullable=True))
    op.add_column("assignments", sa.Column("state", sa.Text(), server_default="published", nullable=False))
    op.create_table(
        "setup_links",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("hash", name=op.f("pk_setup_links")),
    )
