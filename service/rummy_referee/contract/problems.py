"""Refusals as RFC 9457 problem documents."""

from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Annotated

from rummy_referee.refusals import RefereeError

MEDIA_TYPE = "application/problem+json"

STATUSES = {
    "malformed_json": (400, "Bad Request"),
    "malformed_http": (400, "Bad Request"),
    "unauthorized": (401, "Unauthorized"),
    "not_found": (404, "Not Found"),
    "method_not_allowed": (405, "Method Not Allowed"),
    "request_timeout": (408, "Request Timeout"),
    "too_large": (413, "Content Too Large"),
    "invalid_request": (422, "Unprocessable Content"),
    "impossible_hand": (422, "Unprocessable Content"),
    "not_allowed": (422, "Unprocessable Content"),
    "internal_error": (500, "Internal Server Error"),
    "busy": (503, "Service Unavailable"),
}


@dataclass(frozen=True)
class ProblemPlace:
    """One place at fault in a request."""

    pointer: Annotated[str, "The place, as a JSON Pointer."]
    detail: Annotated[str, "What is wrong, and what to send. The wording may change."]


@dataclass(frozen=True)
class Problem:
    """Why a request was refused (RFC 9457)."""

    title: Annotated[str, "The HTTP status in words."]
    status: Annotated[int, "The HTTP status."]
    code: Annotated[str, "A stable name for the refusal."]
    detail: Annotated[str, "What is wrong, and what to send. The wording may change."]
    errors: Annotated[tuple[ProblemPlace, ...], "Each place at fault; at most 20."]

    def with_status(self, status: int) -> "Problem":
        """Where HTTP has a closer status than the code's usual one."""
        return replace(self, status=status, title=HTTPStatus(status).phrase)

    def __str__(self) -> str:
        places = [f"{at.pointer}: {at.detail}" if at.pointer else at.detail for at in self.errors]
        return " ".join(places) or self.detail


def problem(code: str, detail: str, errors: tuple[ProblemPlace, ...] = ()) -> Problem:
    status, title = STATUSES[code]
    return Problem(title, status, code, detail, errors)


def problem_of(error: RefereeError) -> Problem:
    places = tuple(ProblemPlace(fault.pointer, fault.detail) for fault in error.errors)
    return problem(error.code, error.detail, places)


def in_words(error: RefereeError | Problem) -> str:
    """A refusal for someone who reads logs, and may never have seen a JSON Pointer."""
    faults = [(fault.pointer[1:], fault.detail) for fault in error.errors]
    return " ".join(f"In {place}: {why}" if place else why for place, why in faults) or error.detail


UNAUTHORIZED = problem("unauthorized", "Send a key, as 'Authorization: Bearer KEY'.")
WRONG_KEY = problem("unauthorized", "That key is not one of this service's.")
TIMED_OUT = problem("request_timeout", "The body did not arrive in time.")
BUSY = problem("busy", "Too many large requests are waiting. Try again in a moment.")
