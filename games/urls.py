from django.urls import include, path

FEATURES = (
    "matches",
    "casual",
    "rush",
    "reactions",
    "reviews",
    "notifications",
    "deals",
    "clubs",
    "moderation",
    "players",
    "home",
)

urlpatterns = [path("", include(f"games.{feature}.urls")) for feature in FEATURES]
