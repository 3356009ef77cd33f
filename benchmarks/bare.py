"""The baseline: a Flask route that echoes its JSON, under the service's own gunicorn worker."""

from rummy_referee.web import logs, server


def echo_app():
    from flask import Flask, request

    app = Flask(__name__)
    app.add_url_rule("/healthz", "health", dict)
    app.add_url_rule(
        "/v1/declarations/validate", "echo", lambda: request.get_json(), methods=["POST"]
    )
    return app


if __name__ == "__main__":
    listener = server.listen("127.0.0.1", 0)
    server.log_to_standard_error()
    logs.log(20, "Echoing", url=f"http://127.0.0.1:{listener.getsockname()[1]}")
    server.run(listener, 1, echo_app, 1)
