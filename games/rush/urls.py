from django.urls import include, path, re_path

from games.matches.urls import MATCH
from games.rush import views

of_a_room = [
    path("ready/", views.ready, name="ready"),
    path("computer/", views.add_computer, name="add_computer"),
    path("unseat/", views.unseat, name="unseat"),
    path("seats/", views.seats, name="seats"),
    path("start/", views.start_now, name="start_now"),
]

urlpatterns = [re_path(MATCH, include(of_a_room))]
