"""One class of invented people, as each learning system writes it."""

import io
import zipfile

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab (77),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lovelace, Ada",11,00417,alove,Sec 1,9.50,95.00
"D'Éon, Noé",12,00418,ndeon,Sec 1 and Sec 2,EX,
"Student, Test",19,,fedcba9876543210fedcba9876543210fedcba98,Sec 1,N/A,
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Last Access","Availability","Lab [Total Pts: 10 Score] |5150"
"Lovelace","Ada","alove","00417","2026-09-30 08:00:00","Yes","9.50"
"D'Éon","Noé","ndeon","00418","","Yes","Needs Grading"
"Duarte_PreviewUser","Ines","iduarte_previewuser","","","Yes",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Email,Lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator
#00417,#alove,Lovelace,Ada,ada@example.edu,9.5,#
#00418,#ndeon,D'Éon,Noé,noe@example.edu,,#
"""
MOODLE_GRADES = """\
"First name",Surname,"ID number",Institution,Department,"Email address","Assignment: Lab (Real)"
Ada,Lovelace,00417,,,ada@example.edu,9.50
Noé,D'Éon,00418,,,noe@example.edu,-
"""
MOODLE_GERMAN = """\
Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Gruppen
Ada,Lovelace,00417,ada@example.edu,"Labor A, Team 3"
Noé,D'Éon,00418,noe@example.edu,
"""
MOODLE_WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Last modified (submission)"
"Participant 501","Ada Lovelace",ada@example.edu,"Submitted for grading",,"Wednesday, September 30, 2026, 9:00 PM"
"Participant 502","Noé D'Éon",noe@example.edu,"No submission",,-
"""
GRADESCOPE = """\
First Name,Last Name,SID,Email,Role,Section
Ada,Lovelace,00417,ada@example.edu,Student,Sec 1
Noé,D'Éon,00418,noe@example.edu,TA,
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
