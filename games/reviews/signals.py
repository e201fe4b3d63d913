from django.dispatch import Signal

reviewed = Signal()  # A job has found the `moments` of a `match`, whose game is this `line`.
