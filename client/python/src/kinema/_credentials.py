"""Tokens and certificates, from arguments or from the variables that `kinema` reads."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from kinema._values import FilePath


@dataclass(frozen=True)
class Credentials:
    token: str = field(default="", repr=False)
    tls: bool = False
    authority: bytes | None = None
    certificate: bytes | None = None
    key: bytes | None = field(default=None, repr=False)


def gather_credentials(
    token: str | None,
    tls: bool | None,
    ca: FilePath | None,
    cert: FilePath | None,
    key: FilePath | None,
) -> Credentials:
    token = (_token_from_environment() if token is None else token).strip()
    if not all(" " < letter < "\x7f" for letter in token):
        raise ValueError("a token has no spaces, and only ASCII characters")
    if tls is False:
        if ca or cert or key:
            raise ValueError("ca, cert and key need TLS")
        return Credentials(token)
    authority = _read(ca, "KINEMA_CA")
    certificate, secret = _read(cert, "KINEMA_CERT"), _read(key, "KINEMA_KEY")
    if (certificate is None) != (secret is None):
        raise ValueError("a client's certificate and its key go together")
    implied = authority is not None or certificate is not None
    tls = tls or implied or os.environ.get("KINEMA_TLS") in {"1", "true"}
    return Credentials(token, tls, authority, certificate, secret)


def _token_from_environment() -> str:
    if token := os.environ.get("KINEMA_TOKEN"):
        return token
    # The variable is also the server's, which makes the file only if it needs a token.
    file = os.environ.get("KINEMA_TOKEN_FILE")
    return Path(file).read_text() if file and Path(file).exists() else ""


def _read(given: FilePath | None, variable: str) -> bytes | None:
    path = given or os.environ.get(variable)
    return Path(path).read_bytes() if path else None
