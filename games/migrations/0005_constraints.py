from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_repair")]

    operations = [
        migrations.AddConstraint(
            model_name="event",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("day__isnull", True), ("host__isnull", False)),
                    models.Q(("day__isnull", False), ("host__isnull", True)),
                    _connector="OR",
                ),
                name="event_a_day_or_a_race",
            ),
        ),
        migrations.AddConstraint(
            model_name="holiday",
            constraint=models.CheckConstraint(
                condition=models.Q(("starts_at__lte", models.F("ends_at"))),
                name="holiday_runs_forward",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("kind__in", ["link", "lobby", "player"]),
                    ("kind__in", ["computer", "device", "solo"]),
                    _connector="OR",
                ),
                name="match_a_known_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("status__in", ["over", "cancelled"]),
                        models.Q(("ending", ""), _negated=True),
                        ("ended_at__isnull", False),
                    ),
                    models.Q(
                        ("status__in", ["waiting", "playing"]),
                        ("ended_at__isnull", True),
                        ("ending", ""),
                    ),
                    _connector="OR",
                ),
                name="match_ended_or_open",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("status", "cancelled"),
                        ("ending__in", ["withdrawn", "declined", "expired"]),
                    ),
                    models.Q(
                        models.Q(("status", "cancelled"), _negated=True),
                        models.Q(
                            ("ending__in", ["withdrawn", "declined", "expired"]), _negated=True
                        ),
                    ),
                    _connector="OR",
                ),
                name="match_cancelled_if_unjoined",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("winner__isnull", True),
                    models.Q(
                        ("status", "over"),
                        models.Q(
                            ("winner", 0),
                            models.Q(("winner", 1), models.Q(("kind", "solo"), _negated=True)),
                            _connector="OR",
                        ),
                    ),
                    _connector="OR",
                ),
                name="match_won_by_a_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("winner__isnull", True), _negated=True),
                    models.Q(("ending__in", ["out", "resigned", "timeout"]), _negated=True),
                    _connector="OR",
                ),
                name="match_won_if_somebody_lost",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("winner__isnull", True),
                    models.Q(
                        ("ending__in", ["void", "dead_end", "abandoned", "closed"]), _negated=True
                    ),
                    _connector="OR",
                ),
                name="match_unwon_if_nobody_did",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("rated", False), ("kind__in", ["link", "lobby", "player"]), _connector="OR"
                ),
                name="match_rated_between_people",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("event__isnull", True), ("kind", "solo"), _connector="OR"),
                name="match_in_an_event_alone",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("deadline__isnull", True), ("status", "playing"), _connector="OR"
                ),
                name="match_timed_while_playing",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("turn", 0),
                    models.Q(("turn", 1), models.Q(("kind", "solo"), _negated=True)),
                    _connector="OR",
                ),
                name="match_the_turn_of_a_seat",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("redo_to__lte", models.F("ply")),
                    ("step__lte", models.F("redo_to")),
                    ("undo_to__lte", models.F("step")),
                ),
                name="match_steps_in_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.CheckConstraint(
                condition=models.Q(("sigma__gt", 0)), name="rating_never_certain"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("result__in", ["", "won", "lost", "drawn", "void"])),
                name="seat_a_known_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("level", ""), ("user__isnull", False)),
                    models.Q(("user__isnull", True), models.Q(("level", ""), _negated=True)),
                    _connector="OR",
                ),
                name="seat_a_person_or_the_computer",
            ),
        ),
    ]
