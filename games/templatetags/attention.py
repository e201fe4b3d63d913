from typing import Any

from django import template

from accounts.models import RefusedAddress, User
from games.queries import moderation

register = template.Library()

REPORTS_SHOWN = 20


@register.inclusion_tag("admin/games/attention.html")
def needs_attention(user: User) -> dict[str, Any]:
    if not user.has_perm("games.view_report"):
        return {}
    reports = moderation.open_reports(user)
    return {
        "allowed": True,
        "count": reports.count(),
        "reports": reports[:REPORTS_SHOWN],
        "failing": moderation.failing_work(),
        "refused": user.has_perm("accounts.view_refusedaddress") and RefusedAddress.objects.count(),
    }
