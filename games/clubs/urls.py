from django.urls import include, path, re_path

from games.clubs.views import clubs, organising, seasons

CLUB = r"^clubs/(?P<club_id>[a-z0-9]{14})/"

of_a_club = [
    path("", clubs.club, name="club"),
    path("leave/", clubs.leave, name="leave_club"),
    path("sit-out/", clubs.sit_out, name="sit_out"),
    path("race/", clubs.race, name="race_club"),
    path("organise/", organising.organise, name="organise_club"),
    path("link/", organising.renew_link, name="renew_club_link"),
    path("members/<int:user_id>/remove/", organising.remove, name="remove_member"),
    path("members/<int:user_id>/hand-on/", organising.hand_on, name="hand_on_club"),
    path("seasons/new/", seasons.new_season, name="new_season"),
    path("seasons/<slug:season_id>/", seasons.season, name="season"),
    path("seasons/<slug:season_id>/end/", seasons.end, name="end_season"),
    path("seasons/<slug:season_id>/call-off/", seasons.call_off, name="call_off_season"),
]

urlpatterns = [
    re_path(CLUB, include(of_a_club)),
    path("clubs/", clubs.your_clubs, name="clubs"),
    path("clubs/new/", clubs.your_clubs, name="new_club"),
    path("clubs/join/<slug:token>/", clubs.join, name="join_club"),
]
