from django.db import connection

TRANSACTION_STATEMENTS = ("BEGIN", "SAVEPOINT", "RELEASE", "COMMIT", "ROLLBACK")


def counted_on_request(get_response):
    """Answers a request that has a Queries header with how many it took."""

    def middleware(request):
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
