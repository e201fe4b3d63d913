"""What players read of Django's and allauth's own messages, for `makemessages` to find.

Their translations are formal, where ours speak as to a friend, and our catalogues come first.
"""

from django.utils.translation import gettext_noop as _
from django.utils.translation import ngettext_lazy

MESSAGES = (
    _("Username"),
    _("Email (optional)"),
    _("Forgot your password?"),
    _("Use your password"),
    _("Use authenticator app or code"),
    _("You have confirmed %(email)s."),
    _("You must type the same password each time."),
    _("This password is too common."),
    _("This email address is already associated with this account."),
    _("This field is required."),
    _("Enter a valid email address."),
    _("Enter a whole number."),
    _("Ensure this value is less than or equal to %(limit_value)s."),
    _("Ensure this value is greater than or equal to %(limit_value)s."),
    _("Select a valid choice. %(value)s is not one of the available choices."),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    ngettext_lazy(
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
)
