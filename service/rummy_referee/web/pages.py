"""The pages for people. Their links are relative, so a path prefix needs no set-up."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, send_file

_OURS = Path(__file__).parent / "static"
_ASSETS = Path(__file__).parent.parent / "assets"
_SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Python takes these from the system, where JavaScript may be listed as plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def blueprint() -> Blueprint:
    swagger = Path(str(files("flask_swagger_ui"))) / "dist"
    paths = [*_OURS.iterdir(), *_ASSETS.iterdir(), *(swagger / name for name in _SWAGGER_FILES)]
    served = {path.name: path for path in paths if path.suffix in _MEDIA_TYPES}

    def send(name: str) -> Response:
        path = served.get(name) or abort(404)
        response = send_file(path, _MEDIA_TYPES[path.suffix])
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    pages = Blueprint("pages", __name__)
    pages.add_url_rule("/", "playground", lambda: send("playground.html"))
    pages.add_url_rule("/review", "review", lambda: send("review.html"))
    pages.add_url_rule("/review/", "to_review", lambda: redirect("../review", 308))
    pages.add_url_rule("/docs", "docs", lambda: send("docs.html"))
    pages.add_url_rule("/docs/", "to_docs", lambda: redirect("../docs", 308))
    pages.add_url_rule("/static/<name>", "file", send)
    return pages
