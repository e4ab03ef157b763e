"""Tells from a column's title, in a dozen languages, what it says about students."""

from typing import Literal

from fairmark.lms.compare_text import squashed
from fairmark.model.lms_ids import Kind

Role = (
    Kind
    | Literal["first", "last", "name", "student", "chosen", "group"]
    | Literal["maximum", "status", "modified"]
)

# English, German, French, Spanish, Portuguese, Italian, Dutch, Nordic, Polish, Russian, and CJK.
_TITLES: dict[Role, str] = {
    "chosen": "fairmark id",
    "id": """id, identifier, identifiant, identificador, identificativo, identificatie,
        идентификатор, 标识符, 識別碼""",
    "login": """username, user, user id, login, login id, sis login id, netid, uid, account,
        benutzername, anmeldename, kennung, nom d'utilisateur, nombre de usuario, usuario,
        nome de usuário, nome de utilizador, nome utente, gebruikersnaam, användarnamn,
        brugernavn, brukernavn, nazwa użytkownika, логин, 用户名, ユーザ名""",
    "number": """student id, student number, student no, student nr, id number,
        sis user id, sis id, org defined id, roll number, roll no, registration number,
        sid, student id number, university id, student code, candidate number,
        matriculation number, matrikelnummer, matrikelnr, matrikel, id-nummer, numéro étudiant,
        numéro d'étudiant, n° étudiant, numéro d'identification, code étudiant, id étudiant,
        matricule, número de id, id de estudiante, id del estudiante, id de alumno, matrícula,
        número de identificação, matricola, codice identificativo, studentnummer, studienummer,
        numer indeksu, nr albumu, numer id, индивидуальный номер, 学号, 學號, 学籍番号, 학번""",
    "email": """email, email address, mail, student email, e-mail-adresse, adresse e-mail,
        adresse de courriel, courriel, correo, correo electrónico, dirección de correo,
        dirección email, endereço de email, indirizzo email, e-mailadres, e-post, e-postadress,
        adres e-mail, адрес электронной почты, 电子邮件, 邮箱, メールアドレス, 이메일""",
    "lms": "lms user id, lms id, canvas id, canvas user id",
    "brightspace": "brightspace id",
    "participant": "moodle participant",
    "first": """first name, first, given name, given names, forename, vorname, prénom, nombres,
        primeiro nome, voornaam, förnamn, fornavn, imię, имя, 名""",
    "last": """last name, last, surname, family name, nachname, familienname, nom de famille,
        apellido, apellidos, sobrenome, apelido, cognome, achternaam, efternamn, efternavn,
        etternavn, nazwisko, фамилия, 姓""",
    "name": """name, full name, student name, vollständiger name, nom, nom complet, nombre,
        nombre completo, nome, nome completo, naam, volledige naam, namn, navn, imię i nazwisko,
        полное имя, фио, 姓名, 氏名, 이름, 성명""",
    "student": "student",
    "group": """group, groups, group name, team, team name, project group, gruppe, gruppen,
        groupe, équipe, grupo, equipo, gruppo, groep, grupp, grupa, группа, 小组, グループ""",
    # Moodle's worksheet.
    "maximum": """maximum grade, bestwertung, note maximale, calificación máxima, nota máxima,
        avaliação máxima, voto massimo, maximumcijfer, maximalt betyg, максимальная оценка""",
    "status": "status, statut, estado, stato, статус",
    "modified": """last modified (submission), zuletzt geändert (abgabe),
        dernière modification (travail remis), última modificación (entrega),
        última modificação (envio), ultima modifica (consegna), laatste wijziging (inzending)""",
}
_ROLES = {squashed(title): role for role, titles in _TITLES.items() for title in titles.split(",")}


def role_of(title: str) -> Role | None:
    return _ROLES.get(squashed(title)) if len(title) < 60 else None
