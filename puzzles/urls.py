from django.urls import include, path, re_path

from games.matches.urls import MATCH
from puzzles import views

urlpatterns = [
    path("puzzles/", views.puzzles, name="puzzles"),
    re_path(MATCH, include([path("puzzle/", views.again, name="puzzle_again")])),
]
