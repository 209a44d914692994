"""Runs revisions on the connection that `grader.storage.migrate` hands over."""

from typing import Literal

from alembic import context
from sqlalchemy import TypeDecorator

from grader.storage.tables import schema


def render_plain_type(kind: str, item: object, _: object) -> str | Literal[False]:
    """A revision must outlive our own column types, so it names the ones beneath them."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=schema(),
    render_as_batch=True,
    render_item=render_plain_type,
    transactional_ddl=True,
)
context.run_migrations()
