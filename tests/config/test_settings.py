import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from config import environment as env
from tests.servers import run


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@localhost/cards"),
        ("REDIS_URL", "localhost:hunter2"),
        ("EMAIL_URL", "pigeon://me:hunter2@localhost"),
        ("SITE_URL", "my.example"),
        ("TRUSTED_PROXIES", "nginx"),
        ("SITE_NAME", "W" * 41),
        ("JOBS", "perhaps"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it_but_not_its_value(name, value):
    result = run("--port", 0, **{name: value})
    assert result.returncode == 1
    assert result.stderr.startswith(f"{name} must be ")
    assert result.stderr.count("\n") == 1
    assert value not in result.stderr


@pytest.mark.parametrize(
    ("parse", "text"),
    [
        (env.database, "nonsense"),
        (env.database, "sqlite://:memory:"),
        (env.database, "postgres://localhost:port/cards"),
        (env.database, "postgres://localhost"),
        (env.redis_url, "redis://localhost:port"),
        (env.mail_server, "smtp://"),
        (env.site_url, "https://cards.example.org/play"),
        (env.site_url, "ftp://cards.example.org"),
        (env.site_url, "https://"),
    ],
)
def test_addresses_that_could_not_work_are_bad_settings(monkeypatch, parse, text):
    monkeypatch.setenv("ADDRESS", text)
    with pytest.raises(env.BadSetting, match=r"ADDRESS must be right\."):
        env.setting("ADDRESS", parse, "right")


@pytest.mark.parametrize("text", ["HTTPS://Cards.Example.org/", "https://cards.example.org:443"])
def test_the_sites_address_is_written_as_browsers_write_it(text):
    assert env.site_url(text) == "https://cards.example.org"


@pytest.mark.slow
def test_the_deployment_check_is_clean_with_an_https_address():
    site = "https://cards.example.org"
    result = run("check", "--deploy", "--fail-level", "WARNING", SITE_URL=site)
    assert result.returncode == 0, result.stderr


def test_the_data_folder_is_the_users_own_unless_one_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_dir", lambda name, **_: tmp_path / name)
    monkeypatch.delenv("SOLITAIRE_DATA_DIR")
    assert env.data_folder() == tmp_path.resolve() / "double-solitaire"


def test_a_file_where_the_data_folder_should_be_is_a_bad_setting(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SOLITAIRE_DATA_DIR", str(tmp_path / "file"))
    with pytest.raises(env.BadSetting, match="SOLITAIRE_DATA_DIR: cannot use"):
        env.data_folder()


@pytest.mark.skipif(os.name != "posix", reason="File modes mean little elsewhere.")
def test_the_key_is_made_once_and_only_its_owner_can_read_it(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(env.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_an_empty_key_is_not_used(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(env.BadSetting, match="is empty"):
        env.secret_key(tmp_path)


def test_a_key_that_was_cut_short_is_not_used(tmp_path):
    (tmp_path / "secret-key").write_text("k")
    with pytest.raises(env.BadSetting, match="has been cut short"):
        env.secret_key(tmp_path)


@pytest.mark.parametrize(
    ("text", "port", "tls"),
    [
        ("smtp://host", 25, ""),
        ("smtp+tls://host", 587, "EMAIL_USE_TLS"),
        ("smtp+ssl://host", 465, "EMAIL_USE_SSL"),
        ("smtps://host", 465, "EMAIL_USE_SSL"),
        ("smtps://host:465", 465, "EMAIL_USE_SSL"),
        ("smtp+tls://host:465", 465, "EMAIL_USE_SSL"),
        ("smtps://host:587", 587, "EMAIL_USE_TLS"),
        ("smtps://host:2465", 2465, "EMAIL_USE_SSL"),
        ("smtp://me@example.org:1234@host:2525", 2525, "EMAIL_USE_TLS"),
        ("smtp://me:1234@host", 25, "EMAIL_USE_TLS"),
    ],
)
def test_a_mail_server_is_spoken_to_as_its_port_expects(text, port, tls):
    server = env.mail_server(text)
    assert (server["EMAIL_HOST"], server["EMAIL_PORT"]) == ("host", port)
    assert "".join(name for name in server if "_USE_" in name and server[name]) == tls


@pytest.mark.parametrize("mark", "/?#")
@pytest.mark.parametrize(
    ("parse", "scheme"),
    [(env.mail_server, "smtp"), (env.database, "postgres"), (env.redis_url, "redis")],
)
def test_a_password_that_would_be_read_as_a_host_is_refused(monkeypatch, parse, scheme, mark):
    monkeypatch.setenv("ADDRESS", f"{scheme}://me@example.org:1234{mark}b@127.0.0.1:2525")
    with pytest.raises(env.BadSetting, match="percent-encoding"):
        env.setting("ADDRESS", parse, "right")


def test_a_site_named_in_another_script_is_known_as_browsers_name_it():
    assert env.site_url("https://Straße.example:8443") == "https://xn--strae-oqa.example:8443"


@pytest.mark.slow
@pytest.mark.parametrize("debug", ["on", "off"])
def test_without_a_mail_server_mail_is_printed_only_for_debugging(debug):
    script = (
        "from django.conf import settings; from django.core.mail import get_connection, send_mail;"
        "send_mail('A live link', '', None, ['a@b.org'],"
        " connection=get_connection(settings.MAIL_TRANSPORT))"
    )
    done = run("shell", "-v0", "-c", script, DEBUG=debug)
    assert (done.returncode, "A live link" in done.stdout + done.stderr) == (0, debug == "on")
