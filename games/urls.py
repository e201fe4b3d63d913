from django.urls import include, path, re_path

from games.views import accounts, events, home, moves, players, replay, reports, rules, start, table

of_a_match = [
    path("", table.table, name="table"),
    path("board/", moves.board, name="board"),
    path("move/", moves.move, name="move"),
    path("finish/", moves.finish, name="finish"),
    path("aids/", moves.aids, name="aids"),
    path("hint/", moves.hint, name="hint"),
    path("coach/", moves.coach, name="coach"),
    path("outlook/", moves.outlook, name="outlook"),
    path("go-back/", moves.go_back, name="go_back"),
    path("more-time/", moves.more_time, name="more_time"),
    path("presence/", table.presence, name="presence"),
    path("chat/", table.conversation, name="chat"),
    path("resign/", table.resign, name="resign"),
    path("restart/", table.restart, name="restart"),
    path("rematch/", table.rematch, name="rematch"),
    path("cancel/", table.cancel, name="cancel"),
    path("replay/", replay.replay, name="replay"),
    path("review/", replay.review, name="review"),
    path("report/", reports.report_match, name="report_match"),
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
    path("players/<username>/report/", reports.report_player, name="report_player"),
    path("players/<username>/block/", players.block, name="block"),
    path("daily/", events.daily, name="daily"),
    path("races/new/", events.new_race, name="new_race"),
    path("deals/<slug:event_id>/", events.event, name="event"),
    path("accounts/export/", accounts.export, name="export"),
    path("accounts/close/", accounts.close, name="close_account"),
    path("holiday/", players.holiday, name="holiday"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
]
