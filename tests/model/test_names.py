"""Finding people by name, and the order of names."""

import pytest

from grader.model.names import NameSearch, name_order

NAMES = [
    "Ada Moreno", "Adam Li", "Bo Sørensen", "Łukasz Weiß", "José Muñoz-Díaz", "Siobhán O’Brien", "Jörg Müller",
    "İpek Işık", "Đặng Þóra", "李 明", "Ольга Иванова", "Kaʻiulani Kay",
]  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("sorensen", ["Bo Sørensen"]),
        ("SOERENSEN", ["Bo Sørensen"]),
        ("moreno, ada", ["Ada Moreno"]),
        ("moreno,ada", ["Ada Moreno"]),
        ("ada", ["Ada Moreno", "Adam Li"]),
        ("adam", ["Adam Li"]),
        ("môreno", ["Ada Moreno"]),
        ("lukasz weiss", ["Łukasz Weiß"]),
        ("diaz jose\u0301", ["José Muñoz-Díaz"]),
        ("munoz-diaz", ["José Muñoz-Díaz"]),
        ("o'brien", ["Siobhán O’Brien"]),
        ("obrien", ["Siobhán O’Brien"]),
        ("mueller", ["Jörg Müller"]),
        ("muller", ["Jörg Müller"]),
        ("ipek isik", ["İpek Işık"]),
        ("dang thora", ["Đặng Þóra"]),
        ("kaiulani", ["Kaʻiulani Kay"]),
        ("李", ["李 明"]),
        ("иванова", ["Ольга Иванова"]),
        ("%", []),
        ("_", []),
        (" , ", NAMES),
    ],
)
def test_a_search_finds(typed, found):
    assert [name for name in NAMES if NameSearch(typed).finds(name, None)] == found


def test_words_may_be_in_different_fields():
    assert NameSearch("ada@uni.example 0012").finds("Ada Moreno", "ada@uni.example", "0012345")


def test_accented_names_stand_among_the_plain_ones():
    people = [("Al Zed", None), ("Éva Évora", None), ("Ana de la Cruz", "de la Cruz"), ("Bo Øst", None)]
    ordered = sorted(people, key=lambda each: name_order(*each))
    assert [name for name, _ in ordered] == ["Ana de la Cruz", "Éva Évora", "Bo Øst", "Al Zed"]
