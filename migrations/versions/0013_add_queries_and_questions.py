"""Give typed queries a priority of their own, and drafts their questions."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.execute("UPDATE jobs SET priority = 3 WHERE priority = 2")
    with op.batch_alter_table("drafts") as drafts:
        drafts.add_column(sa.Column("questions_id", sa.Integer(), nullable=True))
        drafts.create_foreign_key(drafts.f("fk_drafts_questions_id_jobs"), "jobs", ["questions_id"], ["id"])
