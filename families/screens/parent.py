"""What a parent is shown of their family, and of one child."""

from dataclasses import dataclass

from django.urls import reverse

from accounts import guests
from accounts.models import SignUpPolicy, User
from families import queries
from families.models import MOST_CHILDREN, Asking, Family
from games.clubs.queries.clubs import clubs_of
from games.matches.queries import matches
from games.matches.screens.rows import Row, seat_rows
from games.models import Notice
from games.notifications import inbox
from games.rules import Message
from games.words import all_of, marked

MOST_LISTED = 20


@dataclass(frozen=True)
class Asked:
    id: int
    words: str
    people: list[int]  # whom a yes would approve
    url: str  # where the parent must go first, if it can't be answered here


@dataclass(frozen=True)
class FamilyPage:
    children: list[Row]
    asked: list[Asked]
    has_room: bool
    has_pin: bool


@dataclass(frozen=True)
class InClub:
    id: str
    name: str
    is_in: bool


@dataclass(frozen=True)
class ChildPage:
    child: User
    way_in: str
    welcome: str
    approved: list[User]
    suggested: list[User]
    clubs: list[InClub]
    matches: list[Row]
    news: list[str]  # what moderators have told the child
    may_hand_over: bool


def family_page(parent: User) -> FamilyPage:
    children = queries.children_of(parent)
    askings = queries.open_askings(parent).select_related("child", "match", "club")
    return FamilyPage(
        [Row(reverse("child", args=[c.pk]), str(c), _brief(c), player=c) for c in children],
        [_asked(asking) for asking in askings],
        has_room=len(children) < MOST_CHILDREN,
        has_pin=Family.objects.filter(user=parent).exclude(pin="").exists(),
    )


def _brief(child: User) -> str:
    if waiting := queries.could_be_approved(child).filter(memberships__club__members__user=child):
        return Message(
            "In their clubs, these are not approved: {players}", players=all_of(waiting.distinct())
        )
    turns = matches.waiting_for(child).count()
    said = Message(
        "It's their turn in {count} match.", "It's their turn in {count} matches.", count=turns
    )
    return said if turns else ""


def _asked(asking: Asking) -> Asked:
    child = str(asking.child)
    if match := asking.match:
        said = Message(
            "{child} opened an invitation to play {game} with {players}.",
            child=child,
            game=match.get_game_display(),
            players=all_of(match.people),
        )
        people = [user.pk for user in match.people]
        return Asked(asking.pk, marked(said, child="bdi", players="bdi"), people, "")
    if asking.club:
        said = Message(
            "{child} opened an invitation to a club. Join it yourself to bring them in.",
            child=child,
        )
    else:
        said = Message(
            "{child} opened another family's link. Open it yourself to let them play.", child=child
        )
    return Asked(asking.pk, marked(said, child="bdi"), [], asking.link)


def may_hand_over(parent: User) -> bool:
    """It makes an account, which not every site lets just anybody do."""
    return parent.is_superuser or SignUpPolicy.current() == SignUpPolicy.Mode.OPEN


def child_page(parent: User, child: User) -> ChildPage:
    """Its links lack the site's address."""
    welcome = queries.open_welcomes().filter(child=child).first()
    seats = [
        *matches.listed(matches.under_way(child)),
        *matches.listed(matches.over(child))[:MOST_LISTED],
    ]
    own_clubs = {club.pk for club in clubs_of(child.pk)}
    told = inbox.listed(child).filter(kind=Notice.Kind.NEWS)[:MOST_LISTED]
    return ChildPage(
        child,
        reverse("child_way_in", args=[child.pk, guests.proof_for(child)]),
        welcome.get_absolute_url() if welcome else "",
        list(User.objects.filter(approvals__child=child).order_by("approvals")),
        list(queries.could_be_approved(child)),
        [InClub(club.pk, club.name, club.pk in own_clubs) for club in clubs_of(parent.pk)],
        seat_rows(matches.fill_in(seats)),
        [inbox.line_for(notice).text for notice in told],
        may_hand_over(parent),
    )
