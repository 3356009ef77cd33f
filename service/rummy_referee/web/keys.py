"""API keys."""

import hashlib
import hmac
from collections.abc import Iterable


class Keys:
    """Only digests are kept, so a comparison's time and a stray repr both reveal nothing."""

    def __init__(self, keys: Iterable[str] = ()) -> None:
        self._digests = [_digest(key) for key in keys]

    def __bool__(self) -> bool:
        return bool(self._digests)

    def admit(self, authorization: str) -> bool:
        scheme, _, token = authorization.partition(" ")
        offered = _digest(token.strip())
        matches = sum(hmac.compare_digest(offered, digest) for digest in self._digests)
        return scheme.lower() == "bearer" and matches > 0


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode(errors="replace")).digest()
