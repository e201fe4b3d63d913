from django.db import models
from django.utils.translation import pgettext_lazy

from games.models.seat import Seat


class Reaction(models.Model):
    """The latest that one player has sent another. It is deleted once it has been shown."""

    class Kind(models.TextChoices):  # Each has a picture in static/art/reactions.svg.
        HELLO = "hello", pgettext_lazy("a reaction", "Hello!")
        WELL_PLAYED = "well-played", pgettext_lazy("a reaction", "Well played!")
        OOPS = "oops", pgettext_lazy("a reaction", "Oops!")
        HEART = "heart", pgettext_lazy("a reaction", "With love!")
        LAUGH = "laugh", pgettext_lazy("a reaction", "Ha ha!")
        THINKING = "thinking", pgettext_lazy("a reaction", "Let me think…")
        LUCK = "luck", pgettext_lazy("a reaction", "Good luck!")
        THANKS = "thanks", pgettext_lazy("a reaction", "Thank you!")

    sender = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    reader = models.ForeignKey(Seat, models.CASCADE, related_name="reactions", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reader", "sender"], name="one_reaction")]

    def __str__(self) -> str:
        return f"Reaction {self.pk}"
