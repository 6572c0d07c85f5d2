import pytest

from sheetgen.app.server import create_app
from tests.platforms import needs_links


def test_the_token_is_traded_for_a_strict_cookie(session):
    stranger = create_app(session, "secret").test_client()
    for path in ("/", "/?token=guess", "/?token=é", "/api/project?token=secret", "/static/main.js"):
        assert stranger.get(path).status_code == 403
    response = stranger.get("/?token=secret")
    assert response.location == "/"
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert "SameSite=Strict" in response.headers["Set-Cookie"]
    assert "default-src 'none'" in stranger.get("/api/project").headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "localhost.other.test"},
        {"Origin": "http://other.test"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_is_refused_even_with_the_cookie(session, headers):
    client = create_app(session, "secret").test_client(use_cookies=False)
    cookie = {"Cookie": "sheetgen-80=secret"}
    assert client.get("/api/project", headers=cookie).status_code == 200
    assert client.get("/api/project", headers=cookie | headers).status_code == 403


@pytest.mark.parametrize("name", ["../outside.toml", "input/link.toml", "input/run.py", "a\0.toml"])
@needs_links
def test_paths_stay_in_the_project(client, game, tmp_path, name):
    outside = tmp_path / "outside.toml"
    outside.write_text("# private\n")
    (game.parent / "link.toml").symlink_to(outside)
    assert client.get("/api/file", query_string={"file": name}).status_code == 422
    assert client.post("/api/file", json={"file": name, "text": "", "force": True}).status_code == 422
    assert outside.read_text() == "# private\n"


def test_a_request_of_the_wrong_shape_gets_plain_words(client):
    response = client.post("/api/section", data="[")
    assert response.status_code == 422
    assert "not understood" in response.json["problems"][0]["message"]
