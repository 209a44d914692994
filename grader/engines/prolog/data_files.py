"""The files under given/ that a program can open in its sandbox."""

from grader.model.files import is_attachment
from grader.model.material import Material
from grader.model.runner import MEGABYTE
from grader.model.text import text_of

MOST_BYTES = 8 * MEGABYTE


def data_files(material: Material) -> dict[str, str]:
    """Texts by path. Each is there with and without `given/`, as a handout may name it either way."""
    files: dict[str, str] = {}
    room = MOST_BYTES
    for name, data in sorted(material.folder("given").items(), key=lambda file: len(file[1])):
        if not is_attachment(name) and len(data) <= room:
            room -= len(data)
            files |= dict.fromkeys((name, f"given/{name}"), text_of(data))
    return {path: text for path, text in files.items() if path not in material.submit}
