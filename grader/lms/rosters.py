"""Reads a roster. Whatever is unclear refuses the whole file, and names the row."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace

from grader.lms.headings import DROPPED, ROLES, columns_of, plain
from grader.lms.sheets import Row, is_workbook, read_table
from grader.model.errors import BadInput
from grader.model.text import is_unicode

_LONGEST_CELL, _MISTAKES_SHOWN = 254, 10
_ADDRESS = re.compile(r"""[^\s@<>(),;:"\\\[\]]+@[\w-]+(\.[\w-]+)*""")
_NAME_SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "phd"}
_PARTICIPANT = re.compile(r"(?:[^\W\d_]{7,}|[^\x00-\x7f]{2,})\D*\d+")
"""A word and a number, such as `Participant 7001` or `Teilnehmer/in5551`. A student id has a few letters at most."""
_REMARK = re.compile(
    r"#(?!\d)|(total|points possible|exported|generated|printed|end of|page \d+)\b|(count|source|notes?) ?(:|$)"
    r"|\d+ (rows?|records?|students?)\b",
    re.IGNORECASE,
)


class BadRoster(BadInput):
    def __init__(self, mistakes: Sequence[str]) -> None:
        more = [f"… and {len(mistakes) - _MISTAKES_SHOWN} more."] if len(mistakes) > _MISTAKES_SHOWN else []
        super().__init__("\n".join([*mistakes[:_MISTAKES_SHOWN], *more, "Nothing was changed."]))
        self.mistakes = mistakes


@dataclass(frozen=True)
class RosterEntry:
    """A person as a roster gives them. None is what the file does not say."""

    row: int
    name: str | None = None
    family_name: str | None = None
    email: str | None = None
    username: str | None = None
    student_id: str | None = None
    role: str | None = None
    section: str | None = None
    canvas_id: str | None = None
    participant: str | None = None
    """Moodle's number for them in one assignment's grading worksheet and archive."""
    dropped: bool = False
    account: str | None = None
    """The login of someone who already has one."""

    @property
    def login(self) -> str:
        return self.account or self.email or self.username or ""


def read_roster(data: bytes) -> list[RosterEntry]:
    """The people in a file, each once."""
    table = read_table(data, lambda cells: len(columns_of(cells)))
    if not table:
        raise BadInput("No row is a header with a column `Email` or `Username`. The plainest is `Name,Email,Role`.")
    header, *rows = table
    columns = columns_of(header.cells)
    if "student_id" in columns and _holds_participants(columns["student_id"][0], header, rows):
        columns["participant"] = columns.pop("student_id")
    people: dict[str, RosterEntry] = {}
    owners: dict[tuple[str, str], RosterEntry] = {}
    mistakes = []
    for row in rows:
        try:
            if row.cells != header.cells and (entry := _entry(row, header, columns)):
                people[entry.login] = _merged(people.get(entry.login), entry)
                _claim_ids(entry, owners)
        except BadInput as error:
            mistakes.append(f"Row {row.number}: {error}")
    if mistakes:
        raise BadRoster(mistakes)
    if not people:
        raise BadInput(f"There is nobody under the header in row {header.number}.")
    return list(people.values())


def encoding_warning(data: bytes, entries: Sequence[RosterEntry]) -> str | None:
    """What to say of a roster whose letters may have been misread, with the names that are likeliest to show it."""
    if is_workbook(data) or is_unicode(data):
        return None
    names = [entry.name for entry in entries if entry.name and not entry.name.isascii()]
    names.sort(key=lambda name: all(sign.isascii() or sign.isalpha() for sign in name))
    shown = f", which gives {', '.join(f'`{name}`' for name in names[:3])}" if names else ""
    return (
        f"The file is not in Unicode, and was read as Western European (Windows-1252){shown}. "
        "If any letter is wrong, save it as CSV UTF-8 or as xlsx, and import that."
    )


def entry_of(row: int, values: Mapping[str, str]) -> RosterEntry:
    """A person from the text of each field."""
    for text in values.values():
        if len(text) > _LONGEST_CELL:
            raise BadInput(f"{text[:30]!r}… is longer than {_LONGEST_CELL} characters.")
        if control := re.search("[\x00-\x1f\x7f-\x9f]", text):
            raise BadInput(f"{text[:30]!r} holds the control character {control[0]!r}. Type it again.")
    email, username = _email(values.get("email", "")), _identifier(values.get("username", "")).lower()
    if not email and "@" in username:
        email = _email(username)
    name, family_name = _name(values)
    if not email and not username:
        who = name or values.get("student_id", "This person")
        raise BadInput(f"`{who}` has no e-mail address or user name. Add one, or delete the row.")
    if not email and re.search(r"[\s,;]", username):
        raise BadInput(f"`{username}` is not a user name: it has a space or a separator in it.")
    return RosterEntry(
        row,
        name=name or None,
        family_name=family_name or None,
        email=email or None,
        username=username or None,
        student_id=_identifier(values.get("student_id", "")) or None,
        role=_role(values.get("role", "")),
        section=values.get("section") or None,
        canvas_id=_identifier(values.get("canvas_id", "")) or None,
        participant=re.sub(r"\D", "", values.get("participant", "")) or None,
        dropped=plain(values.get("status", "")) in DROPPED,
    )


def _entry(row: Row, header: Row, columns: Mapping[str, Sequence[int]]) -> RosterEntry | None:
    """None for a row that describes no person."""
    values = {}
    for field, indexes in columns.items():
        given = sorted({row.cells[index] for index in indexes if index < len(row.cells)} - {""})
        if len(given) > 1:
            headings = " and ".join(f"`{header.cells[index]}`" for index in indexes)
            raise BadInput(f"the columns {headings} differ, and either could be meant. Delete one of them.")
        if given:
            values[field] = unicodedata.normalize("NFC", given[0])
    if not values.keys() & {"name", "given", "family", "email", "username", "student_id"}:
        return None
    if _is_remark(row, values) or _is_test_account(values):
        return None
    if any(row.cells[len(header.cells) :]):
        raise BadInput("there are more cells than headings. A name with a comma in it needs quotation marks.")
    return entry_of(row.number, values)


def _holds_participants(column: int, header: Row, rows: Sequence[Row]) -> bool:
    """Moodle's grading worksheet, in a language that heads its participants' numbers `ID`."""
    cells = [cell for row in rows if row.cells != header.cells for cell in row.cells[column : column + 1] if cell]
    participants = sum(bool(_PARTICIPANT.fullmatch(cell)) for cell in cells)
    return plain(header.cells[column]) == "id" and 2 * participants > len(cells)


def _is_remark(row: Row, values: Mapping[str, str]) -> bool:
    """A total, a note or a ruled line. Whatever has a login is a person, whatever they are called."""
    username = values.get("username", "")
    if "@" in values.get("email", "") or re.search(r"[A-Za-z]|^#\d", username):
        return False
    filled = [cell for cell in row.cells if plain(cell)]
    return not filled or any(_REMARK.match(cell) for cell in (filled[0], values.get("name", "")))


def _is_test_account(values: Mapping[str, str]) -> bool:
    """Canvas and Blackboard add one when an instructor looks at the course as a student."""
    username = values.get("username", "")
    if "canvas_id" not in values:
        return username.endswith("_previewuser")
    is_named_so = plain(values.get("name", "")) in ("studenttest", "teststudent") and "student_id" not in values
    return is_named_so or bool(re.fullmatch("[0-9a-f]{40}", username, re.IGNORECASE))


def _name(values: Mapping[str, str]) -> tuple[str, str]:
    """As "First Last", and the last name where the file tells it."""
    whole, given, family = (values.get(field, "") for field in ("name", "given", "family"))
    # In `Vorname, Name` and in `Nombre, Apellidos`, the name column holds the other half.
    if given and not family and given not in whole:
        family = whole
    elif family and not given and family not in whole:
        given = whole
    elif not (given and family) and whole:
        parts = [part.strip() for part in whole.split(",") if part.strip()]
        suffixes = [part for part in parts[1:] if plain(part) in _NAME_SUFFIXES]
        parts = [part for part in parts if part not in suffixes]
        if len(parts) != 2:
            return whole, family
        family, given = " ".join([parts[0], *suffixes]), parts[1]
    return f"{given} {family}".strip(), family


def _email(text: str) -> str:
    address = re.sub(r"^.*<(.*)>$", r"\1", text).lower().removeprefix("mailto:").rstrip(";,")
    if address in ("", "-", "n/a"):
        return ""
    if not (_ADDRESS.fullmatch(address) and address.isprintable()):
        raise BadInput(f"`{text}` is not an e-mail address.")
    return address


def _identifier(text: str) -> str:
    """Without the marks that Brightspace and spreadsheets use to keep its zeros."""
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", text, re.IGNORECASE):
        raise BadInput(
            f"a spreadsheet has rounded an id to `{text}`. Format the column as text, and enter the ids again."
        )
    return re.sub(r"""^[#']|^="(.*)"$|^(\d+)\.0$|^(-|N/A)$""", r"\1\2", text)


def _role(text: str) -> str | None:
    if text and plain(text) not in ROLES:
        raise BadInput(f"the role `{text}` is not known. Write `student`, `ta` or `instructor`, or delete the row.")
    return ROLES.get(plain(text))


def _merged(first: RosterEntry | None, again: RosterEntry) -> RosterEntry:
    """Registrars list a person once for each of their sections, and again for one that they left."""
    if first is None or first.dropped != again.dropped:
        return first if first and again.dropped else again
    merged = first
    for field in (each.name for each in fields(RosterEntry) if each.name != "row"):
        known, new = getattr(first, field), getattr(again, field)
        if field == "section" and known and new:
            new = " and ".join(dict.fromkeys([*known.split(" and "), new]))
        elif known and new and known != new:
            raise BadInput(f"{first.login} is also in row {first.row}, with `{known}` instead of `{new}`.")
        merged = replace(merged, **{field: new or known})
    return merged


def _claim_ids(entry: RosterEntry, owners: dict[tuple[str, str], RosterEntry]) -> None:
    for field in ("student_id", "username", "canvas_id", "participant"):
        if (value := getattr(entry, field)) and (
            owner := owners.setdefault((field, value), entry)
        ).login != entry.login:
            raise BadInput(f"{entry.login} has the id `{value}`, and so has {owner.login} in row {owner.row}.")
