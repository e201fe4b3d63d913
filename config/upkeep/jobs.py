"""Every job of a process that has them on."""

from config.database import damage
from config.upkeep import daily
from games.jobs import work
from games.jobs.work import Job

JOBS = (
    *work.WORK,
    Job(daily.back_up_daily, 3600, waits=True),
    Job(damage.look_for_damage, 60, waits=True, alarm=damage.suspected),
)
