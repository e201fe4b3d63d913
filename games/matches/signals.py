"""How the core tells features what happened, without importing them.

Each is sent inside the change's transaction, with the match locked if it changed.
"""

from django.dispatch import Signal

news = Signal()  # A `user` should hear of a `match`. `kind` is a `Notice.Kind`.
moving = Signal()  # These `entries` are about to be stored. A receiver may add to them, or void.
puzzle_drawn = Signal()  # A receiver may change the `board` that a `seat` of a puzzle is to see.
seat_left = Signal()  # Somebody has left a `match` that the others play on.
time_given = Signal()  # The seat `giver` gave the opponent a day more.
message_sent = Signal()  # The seat `writer` said something in the chat.
messages_read = Signal()  # A `user` read some of the chat of `match_id`.
looked_at = Signal()  # A `user` has the table of a `match` in view.
result_changed = Signal()  # A `match` ended, or was made void afterwards.
# A `player` won a `match` alone. A receiver may answer with something more to be proud of.
feats_wanted = Signal()
# A `match` is waiting. A receiver may answer with a room to show its `seat`, with any `refusal`.
room_wanted = Signal()
