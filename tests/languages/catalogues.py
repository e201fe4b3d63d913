"""Reads the catalogues, and finds what is wrong with one."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import polib

LOCALE = Path(__file__).parents[2] / "config" / "locale"
CODES = sorted(path.parts[-3] for path in LOCALE.glob("*/*/django.po"))
PARAMETER = r"\{\w+(?::[^{}]*)?\}|%(?:\(\w+\))?[sd]"
_BRACKETS = r"\[([^][]*)\]( ?\{)?"


@cache
def catalogue(code):
    return polib.pofile(LOCALE / code / "LC_MESSAGES" / "django.po")


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def translations(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


def faults_of(entry):
    """Each in a word or two."""
    english = entry.msgid_plural or entry.msgid
    wanted = set(re.findall(PARAMETER, english))
    found = {"fuzzy"} if entry.fuzzy else set()
    for text in translations(entry):
        given, rest = set(re.findall(PARAMETER, text)), re.sub(f"{PARAMETER}|%%", "", text)
        missing = wanted - given
        if entry.msgid_plural and text is not translations(entry)[-1]:
            missing = {each for each in missing if not _counts(each, entry)}
        checks = {
            "empty": not text.strip(),
            "parameters": missing or given - wanted or set("{}") & set(rest),
            "percent sign": "python-format" in entry.flags and "%" in rest,
            "markup": _markup(text) != _markup(english),
            "brackets": not _brackets_work(text, wanted),
        }
        found |= {fault for fault, holds in checks.items() if holds}
    return {"empty"} if "empty" in found else found


def _counts(parameter, entry):
    """A singular may spell its number out."""
    return "count" in parameter or parameter not in entry.msgid


def _markup(text):
    """Templates don't escape a translation, so a straight quote would end an attribute."""
    return Counter(re.findall(r'<[^<>]*>|[<>"]', text))


def _brackets_work(text, parameters):
    for inside, before_a_parameter in re.findall(_BRACKETS, text):
        if not ("{player}" in parameters if "|" in inside else before_a_parameter):
            return False
    return not set("[]") & set(re.sub(_BRACKETS, "", text))


def english_only(code):
    """The words of our English that no translation into this language has."""
    english = {word for entry in catalogue(code) for word in words_of(entry.msgid)}
    own = {w for entry in catalogue(code) for text in translations(entry) for w in words_of(text)}
    return english - own


def words_of(text):
    return re.findall(r"[^\W\d_]{3,}", re.sub(f"{PARAMETER}|<[^<>]*>", " ", text).lower())
