"""Shows the given files that a finding's query names."""

from grader.model.material import Material
from grader.model.report import Exhibit, Finding
from grader.model.text import text_of
from grader.model.wording import first_lines, shortened

MOST_LINES = 20
WIDEST_LINE = 200


def with_given_files(finding: Finding, material: Material) -> Finding:
    query = finding.query or ""
    exhibits = [
        Exhibit(title=f"The file `{path}`", text=_beginning(text_of(data)))
        for name, data in material.folder("given").items()
        for path in (name, f"given/{name}")
        if f"'{path}'" in query or f'"{path}"' in query
    ]
    return finding.model_copy(update={"exhibits": (*exhibits, *finding.exhibits)}) if exhibits else finding


def _beginning(text: str) -> str:
    return "\n".join(shortened(line, WIDEST_LINE) for line in first_lines(text.splitlines(), MOST_LINES))
