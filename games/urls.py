from django.urls import include, path, re_path

from games.views import home, moves, players, replay, rules, start, table

of_a_match = [
    path("", table.table, name="table"),
    path("board/", moves.board, name="board"),
    path("move/", moves.move, name="move"),
    path("finish/", moves.finish, name="finish"),
    path("aids/", moves.aids, name="aids"),
    path("more-time/", moves.more_time, name="more_time"),
    path("presence/", table.presence, name="presence"),
    path("chat/", table.conversation, name="chat"),
    path("resign/", table.resign, name="resign"),
    path("restart/", table.restart, name="restart"),
    path("rematch/", table.rematch, name="rematch"),
    path("cancel/", table.cancel, name="cancel"),
    path("replay/", replay.replay, name="replay"),
    path("record.json", replay.record, name="record"),
]

urlpatterns = [
    re_path(r"^matches/(?P<match_id>[a-z0-9]{14})/", include(of_a_match)),
    path("", home.home, name="home"),
    path("matches/new/", start.new_match, name="new_match"),
    path("matches/next/", home.next_match, name="next_match"),
    path("invitations/<slug:token>/", start.invitation, name="invitation"),
    path("invitations/<slug:token>/decline/", start.decline, name="decline"),
    path("lobby/", start.lobby, name="lobby"),
    path("alerts/", home.alerts, name="alerts"),
    path("inbox/", home.inbox_page, name="inbox"),
    path("players/", players.leaderboard, name="leaderboard"),
    path("players/<username>/", players.profile, name="profile"),
    path("holiday/", players.holiday, name="holiday"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
]
