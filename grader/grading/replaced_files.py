"""Tells a student when the course's copy of a file was used in place of the one that was handed in."""

from pathlib import PurePosixPath

from grader.model.files import Files
from grader.model.material import Material, is_hidden
from grader.model.report import Note
from grader.model.text import source_text


def notes_on_replaced_files(material: Material, files: Files) -> list[Note]:
    """A note for each changed copy. An unchanged copy usually comes from the starter, and gets none."""
    supplied = [*material.given, *(path for path in material.databases if not is_hidden(path))]
    # `given/util.py` is known as `util.py` too.
    originals = {name: path for path in supplied for name in (path, path.partition("/")[2])}
    if material.language == "prolog":
        # `consult` finds any file under given/ by its name alone, in whichever folder and with whichever ending.
        stems = {PurePosixPath(path).stem: f"given/{path}" for path in material.folder("given")}
        originals |= {name: stems[PurePosixPath(name).stem] for name in files if PurePosixPath(name).stem in stems}
    return [
        Note(kind="replaced_file", message=_message(name, material), file=name)
        for name, data in files.items()
        if name in originals
        and name not in material.submit
        and source_text(name, data).rstrip() != source_text(name, material.files[originals[name]]).rstrip()
    ]


def _message(name: str, material: Material) -> str:
    return (
        f"The course supplies `{name}`, so its copy was used, and your changes to it were not. "
        f"Put code of your own in `{material.submit[0]}`, or in a file of another name."
    )
