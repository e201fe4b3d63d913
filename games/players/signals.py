from django.dispatch import Signal

account_closing = Signal()  # A locked `user` is about to be erased.
