"""Files by the hash of their content, each stored once."""

import hashlib
from collections.abc import Iterable

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from grader.model.files import Files
from grader.storage.base import Manifest
from grader.storage.database import insert
from grader.storage.tables.files import Blob

_CONTENTS = select(Blob.hash, Blob.data).where(Blob.hash.in_(bindparam("hashes")))


def store_files(session: Session, files: Files) -> Manifest:
    manifest = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    # In one order, so that two uploads with files in common cannot deadlock.
    rows = [{"hash": manifest[name], "data": files[name]} for name in sorted(manifest, key=manifest.__getitem__)]
    if rows:
        session.connection().execute(insert(session, Blob).on_conflict_do_nothing(), rows)
    return manifest


def load_files(session: Session, manifest: Manifest) -> Files:
    contents = load_contents(session, manifest.values())
    return {name: contents[key] for name, key in manifest.items()}


def load_contents(session: Session, hashes: Iterable[str]) -> dict[str, bytes]:
    return dict(session.execute(_CONTENTS, {"hashes": list(set(hashes))}).all())
