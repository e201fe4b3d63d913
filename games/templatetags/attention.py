from typing import Any

from django import template

from accounts.models import RefusedAddress, User
from games import failing_work
from games.moderation.queries import cases

register = template.Library()

REPORTS_SHOWN = 20


@register.inclusion_tag("moderation/admin/attention.html")
def needs_attention(user: User) -> dict[str, Any]:
    if not user.has_perm("games.view_report"):
        return {}
    reports = cases.open_reports(user)
    return {
        "allowed": True,
        "count": reports.count(),
        "reports": reports[:REPORTS_SHOWN],
        "failing": failing_work.failing_work(),
        "refused": user.has_perm("accounts.view_refusedaddress") and RefusedAddress.objects.count(),
    }
