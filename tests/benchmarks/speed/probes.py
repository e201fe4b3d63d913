"""Views that only the benchmark's server has."""

import time

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.urls import path

from accounts.models import QueuedMail, User
from config import urls
from games.jobs.work import WORK
from tests.benchmarks.speed import matches
from tests.benchmarks.speed.scripts import script


@login_required
def floor(request):
    with transaction.atomic():
        QueuedMail.objects.create(to=[], subject="Never due", body="")
    return HttpResponse(status=204)


def cpu(request):
    return JsonResponse(time.process_time(), safe=False)


def poll(request):
    """One idle pass of every job that runs at least once a minute."""
    began = time.perf_counter()
    for job in WORK:
        if job.every <= 60:
            job.run()
    return JsonResponse(time.perf_counter() - began, safe=False)


def deal(request, name, seed, player, ply):
    users = [User.objects.get(username=f"player{n}") for n in (player, player + 1)]
    return JsonResponse(matches.played(script(name, seed), users, ply).pk, safe=False)


urlpatterns = [
    *urls.urlpatterns,
    path("probe/floor/", floor),
    path("probe/cpu/", cpu),
    path("probe/poll/", poll),
    path("probe/deal/<name>/<int:seed>/<int:player>/<int:ply>/", deal),
]
