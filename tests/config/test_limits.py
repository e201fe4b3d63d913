"""The limits on one request, tried on the layers that hold them."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import uvicorn

from config.server import bodies, header_limits


async def echo(scope, receive, send):
    body = (await receive())["body"]
    length = dict(scope["headers"]).get(b"content-length", b"0")
    headers = [(b"content-length", length), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": body})


@asynccontextmanager
async def serving():
    application = bodies.read_whole_body(echo)
    config = uvicorn.Config(application, log_config=None, lifespan="off")
    state = uvicorn.server.ServerState()
    async with await asyncio.get_running_loop().create_server(
        lambda: header_limits.LimitedHeaders(config, state, {}), "127.0.0.1"
    ) as server:
        yield server.sockets[0].getsockname()


def answer_to(request):
    async def ask():
        async with asyncio.timeout(60), serving() as address:
            reader, writer = await asyncio.open_connection(*address)
            writer.write(request)
            answer = await reader.read()
            writer.close()
            return answer

    return asyncio.run(ask())


def post(header, body=b""):
    return b"POST / HTTP/1.1\r\nHost: cards\r\n" + header + b"\r\n\r\n" + body


def chunked(body):
    return post(b"Transfer-Encoding: chunked", b"%x\r\n%s" % (len(body), body))


def test_the_largest_body_allowed_arrives_whole():
    body = b"x" * bodies.MAX_BYTES
    assert answer_to(post(b"Content-Length: %d" % len(body), body)).endswith(b"\r\n" + body)


def test_a_body_sent_in_chunks_is_given_its_length():
    assert answer_to(chunked(b"move=draw") + b"\r\n0\r\n\r\n").endswith(b"\r\nmove=draw")


def test_a_body_declared_too_large_is_refused_unread():
    answer = answer_to(post(b"Content-Length: 1000000000"))
    assert answer.startswith(b"HTTP/1.1 413")
    assert b"at most 64 kB" in answer


def test_a_body_that_grows_too_large_is_refused_before_it_ends():
    assert answer_to(chunked(b"x" * (bodies.MAX_BYTES + 1))).startswith(b"HTTP/1.1 413")


def test_headers_that_grow_too_large_are_refused_before_they_end():
    head = b"GET / HTTP/1.1\r\nCookie: ".ljust(bodies.MAX_BYTES + 1, b"x")
    assert answer_to(head).startswith(b"HTTP/1.1 400")


def test_headers_that_arrive_whole_are_held_to_the_limit_too():
    answer = answer_to(post(b"Cookie: " + b"x" * 70_000))
    assert answer.startswith(b"HTTP/1.1 400")
    assert b"at most 64 kB" in answer
    assert answer_to(post(b"Cookie: " + b"x" * 60_000)).startswith(b"HTTP/1.1 200")


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (b"Content-Type: application/x-www-form-urlencoded; charset=utf-16", b"UTF-8"),
        (b"Content-Type: multipart/form-data; boundary=a; charset=hex", b"UTF-8"),
        (b"Content-Type: text/plain; a*=bogus'en'%ff", b"Content-Type"),
        (b"Content-Type: text/plain; a*=a; a*0*=b", b"Content-Type"),
        (b"Content-Length: " + b"0" * 5001, b"Content-Length"),
    ],
    ids=["utf-16", "not text", "an unknown charset", "muddled parts", "padded"],
)
def test_headers_that_django_could_not_read_are_refused(header, cause):
    answer = answer_to(post(header))
    assert answer.startswith(b"HTTP/1.1 400")
    assert cause in answer


def test_a_stalled_body_is_given_up_on(monkeypatch):
    monkeypatch.setattr(bodies, "MAX_SECONDS", 0.05)
    assert answer_to(post(b"Content-Length: 10", b"move")).startswith(b"HTTP/1.1 408")


def test_a_connection_that_never_asks_for_anything_is_closed(monkeypatch):
    monkeypatch.setattr(header_limits, "MAX_SECONDS", 0.05)
    assert answer_to(b"") == b""
