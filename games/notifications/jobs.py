"""Posts each push from a thread of its own, so that a device or a service holds up only itself."""

import threading
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, wait
from datetime import timedelta

from django.db.models import QuerySet

from accounts import push
from common.due_work import claim, put_off_if_it_fails
from games.models import Push
from games.notifications.actions import pushing

AT_ONCE = 2 * push.MAX_SUBSCRIPTIONS  # to one service: more than one player can take up
LEASE = timedelta(minutes=5)

_under_way: dict[Future[int], Push] = {}


def send_due() -> bool:
    """Returns whether there may be more to do. Only this thread uses the database."""
    claimed = next(claim(_free_to_go(), LEASE, most=1), None)
    if claimed:
        with put_off_if_it_fails(claimed):
            if message := pushing.message_for(claimed):
                _under_way[_post(claimed, message)] = claimed
    answered, _ = wait(_under_way, timeout=0 if claimed else 1, return_when=FIRST_COMPLETED)
    for answer in answered:
        sent = _under_way.pop(answer)
        with put_off_if_it_fails(sent):
            pushing.settle(sent, answer.result)
    return bool(claimed or answered or _under_way)


def _free_to_go() -> QuerySet[Push]:
    busy = [each.subscription for each in _under_way.values()]
    rows = Push.objects.exclude(subscription__in=busy)
    for service, count in Counter(push.service_of(each.endpoint) for each in busy).items():
        if count >= AT_ONCE:
            rows = rows.exclude(subscription__endpoint__contains=f"{service}/")
    return rows


def _post(row: Push, message: push.Message) -> Future[int]:
    answer: Future[int] = Future()

    def post() -> None:
        try:
            answer.set_result(push.post(row.subscription, message))
        except Exception as error:
            answer.set_exception(error)

    # A process that is stopping would wait for an executor's thread.
    threading.Thread(target=post, daemon=True).start()
    return answer
