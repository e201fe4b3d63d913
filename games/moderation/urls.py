from django.contrib import admin
from django.urls import path, re_path

from games.clubs.urls import CLUB
from games.matches.urls import MATCH
from games.moderation import views
from games.moderation.admin import desk

urlpatterns = [
    re_path(f"{MATCH}report/$", views.report_match, name="report_match"),
    re_path(f"{CLUB}report/$", views.report_club, name="report_club"),
    path("players/<username>/report/", views.report_player, name="report_player"),
    path(
        "admin/games/club/<slug:pk>/moderate/",
        admin.site.admin_view(desk.for_a_club),
        name="moderate_club",
    ),
]
