from django.urls import path

from accounts import views

urlpatterns = [
    path("preferences/", views.preferences, name="preferences"),
    path("unsubscribe/<token>/", views.unsubscribe, name="unsubscribe"),
]
