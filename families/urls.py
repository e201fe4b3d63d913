from django.urls import include, path

from families.views import child, doors, family, playing

of_a_child = [
    path("", child.page, name="child"),
    path("edit/", child.edit, name="edit_child"),
    path("link/", child.renew_link, name="renew_child_link"),
    path("welcome/", child.welcome, name="make_welcome"),
    path("people/<int:user_id>/", child.approval, name="approval"),
    path("clubs/<slug:club_id>/", child.club, name="child_club"),
    path("guests/<int:guest_id>/", child.adopt, name="adopt_guest"),
    path("export/", child.export, name="export_child"),
    path("close/", child.close, name="close_child"),
    path("hand-over/", child.hand_over, name="hand_over"),
]

urlpatterns = [
    path("", family.family, name="family"),
    path("new/", family.new_child, name="new_child"),
    path("asked/<int:asking_id>/", family.answer, name="answer_child"),
    path("<int:child_id>/", include(of_a_child)),
    path("who/", doors.who_is_playing, name="who_is_playing"),
    path("return/<int:child_id>-<slug:proof>/", doors.way_in, name="child_way_in"),
    path("welcome/<slug:token>/", doors.welcome, name="welcome"),
    path("play/<int:user_id>/", playing.play_with, name="play_with"),
]
