"""Reads a mail server's refusal: is it about the recipient, or is it about us?"""

import re
import smtplib
from typing import NamedTuple

from django.utils.encoding import force_str

_ADDRESS = re.compile(r"[^\s<>()\[\]:,;\"']+@[^\s<>()\[\]:,;\"']+")
# RFC 3463's codes for a bad, moved or disabled mailbox, and the words of servers that give none.
_THE_RECIPIENT = re.compile(
    r"\b5\.(1\.(1|2|3|6|10)|2\.1)\b"
    r"|(no such|unknown|invalid|bad)\b.{0,12}\b(user|recipient|mailbox)"
    r"|(user|recipient|mailbox|account)\b.{0,24}\b(unknown|not found|does(n't| not) exist)"
    r"|mailbox (is )?(unavailable|disabled)|unroute?able address",
    re.IGNORECASE,
)
_OURSELVES = re.compile(
    r"\b5\.(1\.[78]|7\.\d+)\b|sender|\bfrom\b|relay(ing)? (access )?(denied|not)|auth|log ?in"
    r"|verif(y|ied|ication)|limit|quota",
    re.IGNORECASE,
)


class Refusal(NamedTuple):
    words: str  # the server's own, less any address, since they are logged
    blames_the_recipient: bool


def read(error: smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException) -> Refusal:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, said = min(error.recipients.values())
    else:
        code, said = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    text = " ".join(f"{code} {force_str(said, errors='replace')}".replace("\0", "").split())
    text = _ADDRESS.sub("…", text[:1000])
    had_the_recipient = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
    is_theirs = code >= 500 and had_the_recipient and _THE_RECIPIENT.search(text)
    return Refusal(text[:160], bool(is_theirs and not _OURSELVES.search(text)))
