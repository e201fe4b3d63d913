"""Who is whose child, and who is approved, are in `accounts`, since its policy needs them."""

from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.models.door import new_token
from games.models import Club, Match

MOST_CHILDREN = 8


class Family(models.Model):
    """A parent's settings. The row is made when it is first needed."""

    user = models.OneToOneField(User, models.CASCADE, related_name="family")
    hears_of_turns = models.BooleanField(default=False)
    pin = models.CharField(max_length=128, blank=True)  # hashed
    wrong_tries = models.PositiveIntegerField(default=0)  # at getting back to the adult, in a row
    locked_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Family {self.pk}"


class Welcome(models.Model):
    """A link that approves the one person who uses it."""

    LASTS = timedelta(days=14)

    child = models.OneToOneField(User, models.CASCADE, related_name="welcome")
    token = models.CharField(max_length=22, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Welcome {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("welcome", args=[self.token])


class Asking(models.Model):
    """An invitation that a child opened, which waits for their parent."""

    MOST_EACH = 20

    child = models.ForeignKey(User, models.CASCADE, related_name="askings")
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    welcome = models.ForeignKey(Welcome, models.CASCADE, null=True, blank=True, related_name="+")
    link = models.CharField(max_length=100)  # as it was opened, for it may be replaced since

    class Meta:
        constraints = [models.UniqueConstraint(fields=["child", "link"], name="one_asking")]

    def __str__(self) -> str:
        return f"Asking {self.pk}"
