from collections import Counter

from django.db import connection

TRANSACTION_STATEMENTS = ("BEGIN", "SAVEPOINT", "RELEASE", "COMMIT", "ROLLBACK")


requests = Counter()  # by the last part of the path


def counted(get_response):
    """Counts requests, and answers one that has a Queries header with how many it took."""

    def middleware(request):
        if not request.path.startswith(("/probe/", "/static/")):
            requests[request.path.strip("/").rpartition("/")[2]] += 1
        if "HTTP_QUERIES" not in request.META:
            return get_response(request)
        statements = []

        def note(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        with connection.execute_wrapper(note):
            response = get_response(request)
        response["Queries"] = sum(not sql.startswith(TRANSACTION_STATEMENTS) for sql in statements)
        return response

    return middleware
