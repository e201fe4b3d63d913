from accounts.models.due import DueWork
from accounts.models.mail import QueuedMail
from accounts.models.user import User

__all__ = ["DueWork", "QueuedMail", "User"]
