"""A made-up language with longer words and no plain Latin letter, so that English stands out."""

import re
import string
from pathlib import Path

import allauth
import django
import polib

from tests.languages.catalogues import CODES, PARAMETER, catalogue, key

CODE = "hy"  # Babel writes its dates in another alphabet, and Django has no formats for it
_ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçďéƒğĥíĵķĺɱñóƥɋřšťúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓƤɊŘŠŤÚṼŴẊÝŽ"
)
_KEPT = re.compile(rf"({PARAMETER}|%%|\{{\}}|<[^<>]*>|&\w+;)")
_LIBRARIES = (
    Path(django.__file__).parent / "conf",
    *(Path(django.__file__).parent / "contrib" / app for app in ("admin", "auth", "humanize")),
    Path(allauth.__file__).parent,
)


def disguised(english):
    """A third longer, as German is."""
    parts = _KEPT.split(english)
    parts[::2] = [re.sub("[A-Za-z]+", lambda word: _longer(word[0]), each) for each in parts[::2]]
    return "".join(parts)


def _longer(word):
    return (word + word[len(word) - (len(word) + 1) // 3 :]).translate(_ACCENTED)


def compile_into(folder):
    """Of a library's messages it has only those that all our languages have."""
    entries = {key(entry): entry for entry in catalogue(CODES[0])}
    for library in _LIBRARIES:
        paths = (library / "locale" / code / "LC_MESSAGES" / "django.mo" for code in CODES)
        first, *others = ({key(each): each for each in polib.mofile(path)} for path in paths)
        entries |= {each: first[each] for each in set(first).intersection(*others)}
    pseudo = polib.POFile()
    pseudo.metadata = {
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=n != 1;",
    }
    for context, one, many in entries:
        entry = polib.POEntry(msgctxt=context, msgid=one, msgid_plural=many or "")
        if many:
            entry.msgstr_plural = {0: disguised(one), 1: disguised(many)}
        else:
            entry.msgstr = disguised(one)
        pseudo.append(entry)
    (folder / CODE / "LC_MESSAGES").mkdir(parents=True)
    pseudo.save_as_mofile(folder / CODE / "LC_MESSAGES" / "django.mo")
    return folder
