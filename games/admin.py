"""Django looks here for the admin's pages. Each feature has its own."""

import games.clubs.admin
import games.matches.admin
import games.moderation.admin.players
import games.moderation.admin.reports  # noqa: F401
