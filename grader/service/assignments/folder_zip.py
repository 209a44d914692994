"""An assignment's folder as a zip, in both directions."""

import io
import zipfile
from pathlib import PurePosixPath

from grader.intake.archive import is_packed, unpack
from grader.intake.limits import Tally, UploadLimits
from grader.model.errors import BadInput
from grader.model.files import Files
from grader.spec.folder import MOST_BYTES, MOST_FILES, YAML, canonical


def folder_in(name: str, data: bytes) -> tuple[str, Files]:
    """The name and files of the one assignment in a zip or a tar archive, however deep it lies."""
    if not is_packed(name, data):
        raise BadInput(f"{name} is not a zip or a tar.gz. Compress the assignment's folder, and send that.")
    files = unpack(name, data, Tally(name, UploadLimits(MOST_FILES, MOST_BYTES, "Move large data out of the folder.")))
    roots = sorted({path.parent for path in map(PurePosixPath, files) if canonical(path.name) == YAML})
    if not roots:
        raise BadInput(f"{name} holds no {YAML}. `grader new` drafts one from a solution file.")
    root = roots[0]
    if other := next((each for each in roots if not each.is_relative_to(root)), None):
        raise BadInput(f"{name} holds more than one assignment: {root} and {other}. Send them one at a time.")
    prefix = f"{root}/" if root.name else ""
    inside = {path.removeprefix(prefix): content for path, content in files.items() if path.startswith(prefix)}
    return root.name or PurePosixPath(name).stem.removesuffix(".tar"), inside


def zipped(folder: str, files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in sorted(files.items()):
            archive.writestr(f"{folder}/{path}", data)
    return buffer.getvalue()
