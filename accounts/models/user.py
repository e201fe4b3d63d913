import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.apps import apps
from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone, translation

from accounts import names

FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
MODERATORS = "Moderators"  # the group
PREFERENCES = (
    *("back", "felt", "four_colours", "large_print", "two_taps", "left_handed", "theme"),
    *("sound", "hide_clock", "no_tips", "chat_off", "mail"),
)
LIKENESS = ("face", "colour")  # of the avatar
BETWEEN_RENAMINGS = timedelta(days=30)


def today() -> date:
    return timezone.now().date()


def is_offered(language: str | None) -> bool:
    return any(language == code for code, _name in settings.LANGUAGES)


class UserManager(auth.UserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        # PostgreSQL can't be asked about a NUL, and no name holds one.
        return self.none() if "\0" in name else self.filter(username_key=names.key(name))

    def like(self, name: str) -> models.QuerySet["User"]:
        """Whoever holds this name or its look-alike, or once did."""
        shape = names.lookalike_key(name)
        former = Renaming.objects.filter(lookalike_key=shape).values("user")
        return self.named(name) | self.filter(lookalike_key=shape) | self.filter(pk__in=former)

    def logging_in_as(self, name: str) -> "User | None":
        """A former name works too, or its player might never learn the new one."""
        if (user := self.named(name).first()) or not name or "\0" in name:
            return user
        return self.filter(renamings__old_key=names.key(name)).first()

    def known_as(self, name: str) -> "User | None":
        """Whoever has this name, or gave it up. One that a moderator removed leads nowhere."""
        if (user := self.named(name).first()) or not name or "\0" in name:
            return user
        former = Renaming.objects.filter(old_key=names.key(name))
        if former.filter(by_moderator=True).exists():
            return None
        return self.filter(renamings__in=former).first()

    def unused_name(self, prefix: str) -> str:
        digits = 4
        while self.like(name := f"{prefix} {secrets.randbelow(10**digits):0{digits}}").exists():
            digits += 1
        return name

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    class Theme(models.TextChoices):
        DEVICE = "device", "Like my device"
        LIGHT = "light"
        DARK = "dark"

    class Back(models.TextChoices):
        ROSETTE = "rosette"
        WAVES = "waves"
        STARS = "stars"

    class Felt(models.TextChoices):
        GREEN = "green"
        BLUE = "blue"
        WINE = "wine"
        SLATE = "slate"

    class Face(models.TextChoices):
        KS = "KS", "King of spades"
        QS = "QS", "Queen of spades"
        JS = "JS", "Jack of spades"
        KH = "KH", "King of hearts"
        QH = "QH", "Queen of hearts"
        JH = "JH", "Jack of hearts"
        KD = "KD", "King of diamonds"
        QD = "QD", "Queen of diamonds"
        JD = "JD", "Jack of diamonds"
        KC = "KC", "King of clubs"
        QC = "QC", "Queen of clubs"
        JC = "JC", "Jack of clubs"

    class Colour(models.TextChoices):
        ROSE = "rose"
        AMBER = "amber"
        MINT = "mint"
        SKY = "sky"
        LILAC = "lilac"

    class Mail(models.TextChoices):
        AT_ONCE = "at_once", "At once"
        DAILY = "daily", "In one digest a day"
        NEVER = "never"

    first_name = last_name = None  # type: ignore[assignment]
    username = models.CharField(
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=[names.validate],
        error_messages={"unique": "That name is taken."},
    )
    # Case folding can triple a name's length.
    username_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    lookalike_key = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField("guest", default=False, editable=False)
    nickname = models.CharField(max_length=names.MAX_NICKNAME, blank=True, editable=False)
    face = models.CharField(max_length=2, choices=Face, blank=True)  # blank until one is chosen
    colour = models.CharField(max_length=5, choices=Colour, blank=True)
    last_seen = models.DateField(default=today, editable=False)
    became = models.ForeignKey(  # the account that a guest went on to
        "self", models.PROTECT, null=True, blank=True, editable=False, related_name="as_guest"
    )
    closed_at = models.DateTimeField(null=True, blank=True, editable=False)

    muted_until = models.DateTimeField(null=True, blank=True, editable=False)
    suspended_until = models.DateTimeField(null=True, blank=True, editable=False)
    suspended_for = models.CharField(max_length=500, blank=True, editable=False)

    theme = models.CharField(max_length=6, choices=Theme, default=Theme.DEVICE)
    back = models.CharField("backs of the cards", max_length=7, choices=Back, default=Back.ROSETTE)
    felt = models.CharField(max_length=5, choices=Felt, default=Felt.GREEN)
    two_taps = models.BooleanField(
        "always ask where a card goes",
        default=False,
        help_text="Otherwise one tap moves a card that has only one place to go.",
    )
    four_colours = models.BooleanField(
        "four-colour deck", default=False, help_text="Diamonds are blue and clubs are green."
    )
    large_print = models.BooleanField(default=False, help_text="Bigger words and cards.")
    left_handed = models.BooleanField(
        "left-handed layout", default=False, help_text="Puts your stock under your left thumb."
    )
    sound = models.BooleanField(default=False, help_text="Soft sounds for cards and turns.")
    hide_clock = models.BooleanField(
        "hide the playing time", default=False, help_text="It is still counted."
    )
    no_tips = models.BooleanField(
        default=False, help_text="Otherwise your first match explains each thing as it happens."
    )
    chat_off = models.BooleanField(
        "no chat", default=False, help_text="Nobody can write to you, which suits children."
    )
    mail = models.CharField("send me mail", max_length=7, choices=Mail, default=Mail.AT_ONCE)
    time_zone = models.CharField(max_length=64, default="UTC", editable=False)
    time_zone_is_fixed = models.BooleanField(default=False, editable=False)
    date_reached = models.DateField(null=True, editable=False)  # in a zone that they have left
    language = models.CharField(max_length=15, blank=True, editable=False)  # blank until known
    language_is_fixed = models.BooleanField(default=False, editable=False)
    last_choices = models.JSONField(default=dict, editable=False)  # to fill in forms with
    holiday_until = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        if self.nickname:  # only a guest has one, and no member's name has brackets
            return f"{self.nickname} (guest)"
        return "Former player" if self.closed_at else self.username

    def __getitem__(self, name: str) -> Any:
        """Templates look here first. Each page has a user, whose relations lead to unseen cards."""
        if name in _relations():
            return None
        raise KeyError(name)

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "username" in (kwargs.get("update_fields") or ["username"]):
            self.username = names.tidy(self.username)
            self.username_key = names.key(self.username)
            self.lookalike_key = names.lookalike_key(self.username)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return _profile_of(self.username)

    def clean(self) -> None:
        super().clean()
        if User.objects.like(self.username).exclude(pk=self.pk).exists():
            raise ValidationError("That name is taken, or looks too like one that is.")

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @property
    def likeness(self) -> tuple[str, str]:
        """The avatar's face and colour. Until they are chosen, newcomers get each in turn."""
        faces, colours, number = _FACES, _COLOURS, self.pk or 0
        return (
            self.face or faces[number * 7 % len(faces)],
            self.colour or colours[number % len(colours)],
        )

    @property
    def is_on_holiday(self) -> bool:
        return bool(self.holiday_until and self.holiday_until > timezone.now())

    @property
    def is_muted(self) -> bool:
        return bool(self.muted_until and self.muted_until > timezone.now())

    @property
    def is_suspended(self) -> bool:
        return bool(self.suspended_until and self.suspended_until > timezone.now())

    def kept_apart(self) -> models.QuerySet["User"]:
        """Those whom this user has blocked, or is blocked by."""
        return kept_apart_from(self)

    def keeps_apart_from(self, other: "User") -> bool:
        return self.kept_apart().filter(pk=other.pk).exists()

    def date_at(self, moment: datetime) -> date:
        return timezone.localdate(moment, ZoneInfo(self.time_zone))

    @property
    def latest_date(self) -> date:
        """Today, for them. A change of time zone never turns it back."""
        return max(self.date_at(timezone.now()), self.date_reached or date.min)

    def move_to(self, zone: str) -> None:
        self.date_reached, self.time_zone = self.latest_date, zone

    @property
    def fixed_language(self) -> str:
        """The one that they chose, while the site still offers it. Otherwise empty."""
        return self.language if self.language_is_fixed and is_offered(self.language) else ""

    @contextmanager
    def own_ways(self) -> Iterator[None]:
        """Their time zone and language, for what is written to them outside their own request."""
        language = self.language if is_offered(self.language) else settings.LANGUAGE_CODE
        with timezone.override(self.time_zone), translation.override(language):
            yield

    def remember(self, topic: str, choice: object) -> None:
        if self.last_choices.get(topic) != choice:
            self.last_choices[topic] = choice
            self.save(update_fields=["last_choices"])


_FACES, _COLOURS = User.Face.values, User.Colour.values


@lru_cache(maxsize=4096)
def _profile_of(username: str) -> str:
    return reverse("profile", args=[username])


@cache
def _relations() -> set[str | None]:
    return {relation.get_accessor_name() for relation in User._meta.related_objects}


def kept_apart_from(user: User | models.Expression) -> models.QuerySet[User]:
    blocks = apps.get_model("accounts.Block").objects
    blocked, blocking = blocks.filter(blocker=user), blocks.filter(blocked=user)
    either = models.Q(pk__in=blocked.values("blocked")) | models.Q(
        pk__in=blocking.values("blocker")
    )
    return User.objects.filter(either)


class Renaming(models.Model):
    """A change of a name, or of a guest's nickname. Closing the account blanks it."""

    user = models.ForeignKey(User, models.PROTECT, related_name="renamings")
    old_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    new_name = models.CharField(max_length=names.MAX_LENGTH, blank=True)
    old_key = models.CharField(max_length=3 * names.MAX_LENGTH, blank=True, db_index=True)
    lookalike_key = models.TextField(blank=True, db_index=True)  # of the old name
    by_moderator = models.BooleanField(default=True)
    at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        if not self.old_name:
            return "Names erased"
        return f"From {self.old_name} to {self.new_name or 'no nickname'}"
