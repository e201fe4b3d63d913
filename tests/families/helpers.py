"""Sets families up through the same actions as the site uses."""

from django.urls import reverse

from accounts import guests
from accounts.models import User
from families.actions import children
from games.models import Match
from tests.helpers import client_of

PASSWORD = "a long password"


def child_of(parent, name="Zoë", **picture):
    return User.objects.get(pk=children.add(parent, name, **picture).pk)


def again(user):
    return User.objects.get(pk=user.pk)


def page_of(child, route="child", *more):
    return reverse(route, args=[child.pk, *more])


def way_in(child):
    return reverse("child_way_in", args=[child.pk, guests.proof_for(again(child))])


def signed_in(client):
    user_id = client.session.get("_auth_user_id")
    return user_id and User.objects.get(pk=user_id)


def play_with(user, other, **terms):
    table = client_of(user).post(page_of(other, "play_with"), terms).url
    return Match.objects.get(pk=table.split("/")[-2])
