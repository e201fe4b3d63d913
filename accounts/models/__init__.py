from accounts.models.contact import ContactPage
from accounts.models.door import SignUpLink, SignUpPolicy
from accounts.models.mail import QueuedMail, RefusedAddress
from accounts.models.people import Approval, Block, PushSubscription
from accounts.models.user import Renaming, User

__all__ = [
    "Approval",
    "Block",
    "ContactPage",
    "PushSubscription",
    "QueuedMail",
    "RefusedAddress",
    "Renaming",
    "SignUpLink",
    "SignUpPolicy",
    "User",
]
