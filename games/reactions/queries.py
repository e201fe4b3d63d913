from accounts import policy
from games.models import Seat


def listeners(sender: Seat) -> list[Seat]:
    assert sender.user
    reached = policy.in_earshot_of(sender.user, set(sender.match.people) - {sender.user})
    return [seat for seat in sender.rivals if seat.user in reached]
