from django.urls import path

from games.players.views import accounts, guests, profiles

urlpatterns = [
    path("players/", profiles.leaderboard, name="leaderboard"),
    path("players/<username>/", profiles.profile, name="profile"),
    path("players/<username>/block/", profiles.block, name="block"),
    path("holiday/", profiles.holiday, name="holiday"),
    path("accounts/name/", profiles.name_and_avatar, name="name_and_avatar"),
    path("accounts/export/", accounts.export, name="export"),
    path("accounts/close/", accounts.close, name="close_account"),
    path("accounts/keep/", guests.keep_seat, name="keep_seat"),
    path("accounts/return/<int:guest_id>-<slug:proof>/", guests.way_back, name="way_back"),
    path("accounts/carry-on/<int:guest_id>/", guests.carry_on, name="carry_on"),
]
