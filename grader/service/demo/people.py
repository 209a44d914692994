"""The demo's people. None of them exists."""

import unicodedata

INSTRUCTOR = "Ines Duarte"
TAS = ("Tom Okafor", "Mei Lindqvist")
STUDENTS = (
    *("Ada Moreno", "Ben Achterberg", "Chloé Vasseur", "Dev Raghunathan", "Elif Karaca", "Femi Adeyemi"),
    *("Greta Sørensen", "Hiro Matsuda", "Imani Wekesa", "Jonas Petrauskas", "Kavya Iyer", "Liam Gallagher"),
    *("Marta Zielińska", "Nikos Stavrou", "Olivia Tremblay", "Pablo Muñoz", "Qing Zhao", "Rania Haddad"),
    *("Samir Benali", "Tess Hollander", "Umar Siddiqui", "Vera Novotná", "Wiremu Parata", "Ximena Quiroga"),
    *("Yuna Seo", "Zoltán Fekete", "Amara Nwosu", "Bruno Teixeira", "Carys Llewellyn", "Dinh Pham"),
)
SECTIONS = ("Monday lab", "Wednesday lab", "Friday lab")
DEMO_DOMAIN = "demo.example"
"""Reserved for examples, so no mail to it reaches anyone."""


def login_of(name: str) -> str:
    given = unicodedata.normalize("NFKD", name.split()[0]).encode("ascii", "ignore").decode()
    return f"{given.lower()}@{DEMO_DOMAIN}"
