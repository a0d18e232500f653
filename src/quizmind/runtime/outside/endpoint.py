"""A server that the user has named. Nothing goes anywhere else, not even by a redirect."""

import os
import re
from typing import Any, TypeGuard
from urllib.parse import unquote, urlsplit

import requests

from quizmind.errors import QuizmindError
from quizmind.runtime.transfers import cause_of, retried, status_of

_WAITS = (1.0, 2.0, 5.0)  # seconds before each further try
_TIMEOUT = "60"  # seconds
_CHECK = "Check the address. A chat endpoint's ends with the name of one of its models: URL#model."
_LOOPBACK = re.compile(r"localhost|127\.[\d.]+|::1|0\.0\.0\.0")


class BadRequest(QuizmindError):
    """The server doesn't take what it was sent."""


def is_address(source: object) -> TypeGuard[str]:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


class Endpoint:
    """``name`` is the address without any password or query, so that it can be shown and saved."""

    def __init__(self, address: str, key: str = "") -> None:
        try:
            self._parts = urlsplit(address)
            requests.Request("GET", address).prepare()
        except ValueError:
            raise QuizmindError(
                "that address is malformed. Give one like http://127.0.0.1:4861."
            ) from None
        self.path, self.model = self._parts.path.rstrip("/"), unquote(self._parts.fragment)
        self.name = self._parts._replace(
            netloc=self._parts.netloc.rpartition("@")[2], query=""
        ).geturl()
        self._key, self._timeout = key, _timeout()

    def request(self, path: str, body: Any = None) -> Any:
        """The JSON reply to a POST or, without a body, to a GET."""
        try:
            reply = retried(lambda: self._send(path, body), _WAITS)
        except requests.RequestException as error:
            said = "" if error.response is None else " ".join(error.response.text.split())
            cause = f"{cause_of(error)} {self.without_key(said)[:200]}".strip()
            kind = BadRequest if status_of(error) in (400, 422) else QuizmindError
            raise kind(f"{self.name}: {path} failed ({cause}). {_remedy(error)}") from None
        try:
            return reply.json()
        except ValueError:
            raise self.odd_reply(path) from None

    def without_key(self, text: str) -> str:
        """Some servers quote the key. A very short one is only a placeholder."""
        return text.replace(self._key, "***") if len(self._key) > 6 else text

    def odd_reply(self, path: str) -> QuizmindError:
        return QuizmindError(
            f"{self.name}: the reply to {path} isn't what that API gives. {_CHECK}"
        )

    def _send(self, path: str, body: Any) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = not _LOOPBACK.fullmatch(self._parts.hostname or "")  # so no proxy
            reply = session.request(
                "GET" if body is None else "POST",
                self._parts._replace(path=path, fragment="").geturl(),
                json=body,
                auth=self._with_key if self._key else None,
                timeout=self._timeout,
                allow_redirects=False,
            )
        if reply.status_code >= 300:
            raise requests.HTTPError(response=reply)
        return reply

    def _with_key(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._key}"
        return request


def _timeout() -> float:
    given = os.environ.get("QUIZMIND_TIMEOUT") or _TIMEOUT
    if not re.fullmatch(r"\d{1,6}(?:\.\d+)?", given) or not float(given):
        raise QuizmindError(f"QUIZMIND_TIMEOUT is {given!r}. Set it to a number of seconds.")
    return float(given)


def _remedy(error: requests.RequestException) -> str:
    if isinstance(error, requests.Timeout):
        return "If the model is slow, raise QUIZMIND_TIMEOUT, which is in seconds."
    if status_of(error) in (401, 403):
        return "A chat endpoint's key goes in QUIZMIND_API_KEY."
    if 300 <= status_of(error) < 400:
        return "Redirects aren't followed. Give the address that it leads to."
    if status_of(error) in (400, 413) and "context" in getattr(error.response, "text", ""):
        return "Raise the server's limit on context."
    if 400 <= status_of(error) < 500 and status_of(error) != 429:
        return _CHECK
    return "Check that the server is running, and what its log says."
