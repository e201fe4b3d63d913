"""Casual patience, which runs ahead in the browser and goes on with no connection."""
