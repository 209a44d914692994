"""Moodle's grading worksheet, laid out as mod/assign/gradingtable.php writes it."""

import pytest

from grader.lms.class_lists import read_class_list
from grader.lms.worksheets import State, read_worksheet
from grader.model.errors import BadInput
from tests.fixtures import layouts

LANGUAGES = {
    "en": (
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission)",
        ("Participant ", "Submitted for grading", "2 days 3 hours late", "Draft (not submitted)"),
        "Monday, 2 March 2026, 7:15 PM",
    ),
    "de": (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Abgabe)",
        ("Teilnehmer/in", "Zur Bewertung abgegeben", "2 Tage zu spät", "Entwurf (nicht abgegeben)"),
        "Montag, 2. März 2026, 19:15",
    ),
    "fr": (
        "Identifiant,Nom complet,Courriel,Statut,Note,Note maximale,Modifiable,Dernière modification (remise)",
        ("Participant", "Remis pour évaluation", "En retard de 2 jours", "Brouillon (non remis)"),
        "lundi 2 mars 2026, 19:15",
    ),
    "ru": (
        "Идентификатор,Полное имя,Адрес почты,Статус,Оценка,Максимальная оценка,Изменяема,Последнее изменение (ответ)",
        ("Участник", "Отправлено для оценивания", "Срок закончился 2 дн. назад", "Черновик (не отправлен)"),
        "понедельник, 2 марта 2026, 19:15",
    ),
}


def sheet(language, time=None):
    header, (word, submitted, late, draft), written = LANGUAGES[language]
    states = [submitted, f"{submitted} - {late}", draft, f"{submitted} - Extension: {written}"]
    rows = [
        f'{word}{n},P {n},p{n}@example.edu,"{state}",,"20,00",x,"{time or written}"' for n, state in enumerate(states)
    ]
    return "\r\n".join([header, *rows, f'{word}4,P 4,p4@example.edu,None,,"20,00",x,-']).encode("utf-8-sig")


@pytest.mark.parametrize("language", LANGUAGES)
def test_times_lateness_and_drafts_in_any_language(language):
    found, time = read_class_list(sheet(language)), "2026-03-02 19:15:00"
    assert found.states == {
        "0": State(time, is_draft=False, is_late=False),
        "1": State(time, is_draft=False, is_late=True),
        "2": State(time, is_draft=True, is_late=False),
        "3": State(time, is_draft=False, is_late=False),
        "4": State(None, is_draft=False, is_late=False),
    }
    assert (found.people[1].login, found.people[1].student_id, found.people[1].participant) == (
        "p1@example.edu",
        None,
        "1",
    )
    assert found.has_deadline and found.points_of("Any title") == 20


@pytest.mark.parametrize(("time", "cause"), [("02/03/2026 19:15", "could be"), ("Montag, 2. März 2026", "not a date")])
def test_a_time_is_never_guessed(time, cause):
    with pytest.raises(BadInput, match=f"Row 2 of the worksheet: .*{cause}"):
        read_worksheet(sheet("de", time))


@pytest.mark.parametrize("text", [layouts.CANVAS, layouts.MOODLE_GRADES, "Username,Status,Lab (Real)\ns123,active,1"])
def test_other_lists_are_no_worksheets(text):
    assert read_worksheet(text.encode()) is None
