"""A real site that also speaks the pseudo-language."""

import os

from config.settings import *  # noqa: F403
from config.settings import LANGUAGES, LOCALE_PATHS

LANGUAGES = [*LANGUAGES, (os.environ["PSEUDO_CODE"], "Pseudo")]
LOCALE_PATHS = [*LOCALE_PATHS, os.environ["PSEUDO_LOCALE"]]
