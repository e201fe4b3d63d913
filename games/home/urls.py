from django.urls import path

from games.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("matches/next/", views.next_match, name="next_match"),
]
