"""A backup to download."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from grader.service import audit
from grader.service.context import Service
from grader.storage import transfer


def open_backup(service: Service, actor_id: int) -> tuple[str, BinaryIO]:
    """A name for it, and the file that `grader backup` would write. It is gone from the disk once it is closed."""
    with service.write() as session:
        audit.record(session, service.now(), audit.Actor(actor_id), "site.backup", "Downloaded a backup")
    with TemporaryDirectory() as folder:
        path = Path(folder, f"steadfast-{service.now():%Y%m%dT%H%M%SZ}.sqlite3")
        transfer.back_up(service.database, path)
        return path.name, path.open("rb")
