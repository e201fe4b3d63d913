from django.urls import include, path, re_path

from games.matches.urls import MATCH
from games.reviews import views

of_a_match = [
    path("review/", views.review, name="review"),
    path("review/<int:side>/", views.review, name="review_side"),
    path("practice/", views.practise, name="practice"),
]

urlpatterns = [re_path(MATCH, include(of_a_match))]
