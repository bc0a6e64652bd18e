import pytest

ASKED = {"text": "The ferry runs every hour."}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]:9000"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "127.0.0.1.site.example", "Origin": "http://127.0.0.1.site.example"}, 403),
        ({"Host": "localhost:9000@site.example"}, 403),
        ({"Origin": "https://site.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_this_machines_name_and_this_servers_page_are_served(server, headers, status):
    response = server.client.post("/api/summarize", json=ASKED, headers=headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize(
    "path", ["/api/summarize", "/api/evaluate", "/page/open", "/page/setup", "/openapi.json"]
)
@pytest.mark.parametrize("authorization", [b"", b"Bearer wrong", b"Bearer \xe9"])
def test_the_token_is_required(model_server, path, authorization):
    response = model_server.client.post(path, json=ASKED, headers={"Authorization": authorization})
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")


def test_with_the_token_the_server_may_go_by_any_name_but_other_sites_stay_out(model_server):
    def status(origin):
        headers = {"Host": "gistline.example", "Origin": origin}
        return model_server.client.post("/api/summarize", json=ASKED, headers=headers).status_code

    assert (status("https://gistline.example"), status("https://site.example")) == (200, 403)


@pytest.mark.parametrize("path", ["/", "/api/health"])
def test_the_empty_page_and_the_health_check_need_no_token(model_server, path):
    response = model_server.client.get(path, headers={"Authorization": ""})
    assert response.status_code == 200
    assert response.headers["cache-control"] == "no-store"
    assert "default-src 'none'" in response.headers["content-security-policy"]
