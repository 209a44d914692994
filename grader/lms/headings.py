"""What rosters call their columns, and the roles in them."""

import re
import unicodedata
from collections.abc import Sequence

# For each field, its plain headings; after `|`, those that count only when no column has a plain one.
_HEADINGS = {
    "email": "email, e-mail address, mail, mail address, student email, student email address, e-mail-adresse, "
    "adresse e-mail, adresse de courriel, courriel, correo, correo electrónico, dirección de correo, "
    "endereço de email, indirizzo email, email id | university email, school email, campus email, primary email",
    "username": "username, sis login id, login id, login name, netid, benutzername, anmeldename, nom d'utilisateur, "
    "nombre de usuario, gebruikersnaam | login, user, user id",
    "student_id": "student id, sid, sis user id, sis id, org defined id, id number, student number, student no, "
    "student nr, student id number, matriculation number, matrikelnummer, matrikel-nr, id-nummer, studentnummer, "
    "numéro d'identification, numéro étudiant, número de id | id",
    "name": "name, full name, student name, vollständiger name, nom complet, nombre completo, nom, nombre, naam, nome "
    "| student, display name, sortable name, first name / last name, first name / surname",
    "given": "first name, given name, given names, forename, vorname, prénom, voornaam | first",
    "family": "last name, surname, family name, nachname, nom de famille, apellido, apellidos, apellido(s), "
    "achternaam, cognome, sobrenome | last",
    "canvas_id": "canvas user id",
    "role": "role, roles, course role, rolle, rollen, rol, ruolo",
    "section": "section, sections, section name | group, groups, gruppe, gruppen, groupe, groupes, grupo, grupos, lab",
    "status": "enrolment status, enrollment status, availability | status",
    "participant": "identifier | identifiant, identificador",
}
_ROLES = {
    "student": "student, students, learner, student enrollment, auditor, teilnehmer/in, student/in, étudiant, "
    "estudiante",
    "ta": "ta, tas, teaching assistant, assistant, ta enrollment, non-editing teacher, tutor, tutor/in, grader, "
    "marker, reader, course assistant",
    "instructor": "instructor, instructors, teacher, editing teacher, teacher enrollment, professor, lecturer, "
    "faculty, trainer/in, dozent/in, enseignant, profesor",
}
DROPPED = frozenset({"no", "dropped", "withdrawn", "inactive", "suspended", "unenrolled", "deleted"})


def plain(text: str) -> str:
    """Without case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def is_named(name: str, written: str) -> bool:
    """Whether an archive's name is this person's, and not a group's. It may be in any order, or lack a middle name."""
    words = [plain(word) for word in name.split()]
    return sum(word in plain(written) for word in words) >= min(2, len(words))


_FIELDS = {
    plain(heading): (field, rank)
    for field, listed in _HEADINGS.items()
    for rank, headings in enumerate(listed.split("|"))
    for heading in headings.split(",")
}
ROLES = {plain(spelling): role for role, spellings in _ROLES.items() for spelling in spellings.split(",")}


def columns_of(header: Sequence[str]) -> dict[str, list[int]]:
    """The columns that hold each field. Empty unless one of them gives a login."""
    names = [plain(cell) for cell in header]
    ranked: dict[str, dict[int, list[int]]] = {}
    for index, cell in enumerate(header):
        # `Email (required)`, but not Canvas's assignment `Lab (5001)`.
        known = _FIELDS.get(names[index]) or _FIELDS.get(plain(re.sub(r"\(\D*\)", "", cell)))
        if names[index] == "id" and "sisloginid" in names:
            known = ("canvas_id", 0)
        if known:
            ranked.setdefault(known[0], {}).setdefault(known[1], []).append(index)
    columns = {field: ranks[min(ranks)] for field, ranks in ranked.items()}
    return columns if "email" in columns or "username" in columns else {}
