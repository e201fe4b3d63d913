from django.urls import include, path, re_path

from games.matches.urls import MATCH
from games.reactions import views

of_a_match = [
    path("react/", views.react, name="react"),
    path("reactions/", views.collect, name="reactions"),
]

urlpatterns = [re_path(MATCH, include(of_a_match))]
