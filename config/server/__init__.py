"""Serving: start-up, threads, limits on requests, outages and the log."""
