"""Thin views: parse the request, call an action or a query, render."""
