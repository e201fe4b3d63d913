from django.urls import include, path, re_path

from games.casual import views
from games.matches.urls import MATCH

of_a_match = [
    path("game.json", views.game, name="game"),
    path("save/", views.save, name="save"),
    path("branch/", views.branch, name="branch"),
]

urlpatterns = [
    re_path(MATCH, include(of_a_match)),
    path("offline/", views.offline, name="offline"),
    path("offline/keep/", views.keep, name="keep_for_offline"),
]
