from django.dispatch import Signal

race_closed = Signal()  # It is sent with the `race`, in the transaction that closes it.
