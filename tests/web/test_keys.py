import pytest

from tests.support.server import serving

KEYS = {"RUMMY_REFEREE_API_KEYS": "old-secret, new-secret"}


def test_keys_guard_the_api_and_metrics_and_are_never_logged(tmp_path):
    with serving(tmp_path, "--access-log", env=KEYS) as server:

        def status(path, authorization=""):
            headers = {"Authorization": authorization, "X-Request-Id": "who"}
            return server.get(path, headers).status

        for path in ("/v1/rules", "/metrics"):
            assert [status(path, key) for key in ("Bearer old-secret", "bearer new-secret")] == [
                200
            ] * 2
            for wrong in ("", "Bearer", "Bearer old", "Basic old-secret", "Bearer s\xe9cret"):
                assert status(path, wrong) == 401
        assert [status(path) for path in ("/v1/nope", "//v1/rules", "/%761/rules")] == [401] * 3
        assert [status(path) for path in ("/healthz", "/openapi.yaml", "/docs", "/")] == [200] * 4
        assert server.get("/v1/rules").headers["WWW-Authenticate"] == "Bearer"
        assert "Send a key" in server.get("/v1/rules").json["detail"]
        assert "not one of" in server.get("/v1/rules", {"Authorization": "Bearer x"}).json["detail"]
        with server.connect() as connection:
            connection.sendall(b"GET / HTTP/1.1\r\nAuthorization Bearer old-secret\r\n\r\n")
            assert b"secret" not in connection.recv(4096)
        assert {line["status"] for line in server.log() if line.get("request_id") == "who"} == {
            200,
            401,
        }
    assert "secret" not in server.log_file.read_text()


@pytest.mark.slow
def test_listening_beyond_loopback_without_keys_logs_a_warning(tmp_path, server):
    def warnings(running):
        return [line["message"] for line in running.log() if line["level"] == "warning"]

    with serving(tmp_path / "open", "--host", "0.0.0.0") as unguarded:
        assert "no keys" in warnings(unguarded)[0]
    with serving(tmp_path / "guarded", "--host", "0.0.0.0", env=KEYS) as guarded:
        assert warnings(guarded) == warnings(server) == []
