from django.urls import path

from games.notifications import views

urlpatterns = [
    path("alerts/", views.alerts, name="alerts"),
    path("inbox/", views.inbox_page, name="inbox"),
]
