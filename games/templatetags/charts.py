from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import qrcode
from django import template
from qrcode.image.svg import SvgPathFillImage

register = template.Library()

WIDTH, HEIGHT = 600, 200


@register.inclusion_tag("games/chart.html")
def line_chart(values: Sequence[float], label: str) -> dict[str, Any]:
    low, high = min(values) - 10, max(values) + 10
    across = WIDTH / max(len(values) - 1, 1)
    points = (
        f"{i * across:.0f},{HEIGHT * (high - v) / (high - low):.0f}" for i, v in enumerate(values)
    )
    return {"points": " ".join(points), "label": label, "low": low, "high": high}


@register.filter
def qr_code(text: str) -> str:
    image = qrcode.make(text, image_factory=SvgPathFillImage, border=2)
    return f"data:image/svg+xml;base64,{b64encode(image.to_string()).decode()}"
