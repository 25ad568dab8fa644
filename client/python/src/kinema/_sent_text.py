"""Tells whether a file's name stands in a text, without parsing it as the server does."""

import codecs
import functools
import json
import re

_NAME_BYTE = re.compile(rb"[A-Za-z0-9\x80-\xff/\\._%-]")
_ESCAPE = re.compile(
    rb"""\\(?:(?P<octal>[0-7]{1,3}) | x(?P<hex>[0-9a-fA-F]{1,2}) | U(?P<wide>[0-9a-fA-F]{8})
    | (?P<utf16>u[0-9a-fA-F]{4}(?:\\u[0-9a-fA-F]{4})*) | (?P<fold>[\r\n]\s*) | (?P<other>.))""",
    re.VERBOSE,
)
_CHARACTER_REFERENCE = re.compile(rb"&#(?:x(?P<hex>[0-9a-fA-F]{1,8})|(?P<decimal>[0-9]{1,8}));")
_QUOTINGS = {
    b"''": b"'",
    b"&apos;": b"'",
    b"&quot;": b'"',
    b"&lt;": b"<",
    b"&gt;": b">",
    b"&amp;": b"&",
    b"\\\n": b" ",
    b"\\\r": b" ",
}


class SentText:
    """`folders_optional` lets the last part of a path stand for itself."""

    def __init__(self, data: bytes, *, folders_optional: bool = False) -> None:
        self._data = data
        self._folders_optional = folders_optional

    def names(self, name: str) -> bool:
        """Whether it is there whole, plainly or in the escapes of JSON, YAML, XML or protobuf."""
        wanted = name.encode()
        return self._stands_in(self._data, wanted) or any(
            self._stands_in(reading, _on_one_line(wanted)) for reading in self._readings
        )

    @functools.cached_property
    def _readings(self) -> list[bytes]:
        text = self._data.removeprefix(codecs.BOM_UTF8)
        # JSON and YAML tell UTF-16 and UTF-32 in the same way.
        if not (encoding := json.detect_encoding(text)).startswith("utf-8"):
            text = text.decode(encoding, "ignore").encode()
        unquoted = _CHARACTER_REFERENCE.sub(_character, text)
        for written, meant in _QUOTINGS.items():
            unquoted = unquoted.replace(written, meant)
        return [_on_one_line(_mended(one)) for one in (unquoted, _ESCAPE.sub(_unescaped, text))]

    def _stands_in(self, text: bytes, name: bytes) -> bool:
        at = text.find(name) if name else -1
        while at >= 0:
            before = text[max(at - 1, 0) : at]
            starts = not _NAME_BYTE.match(before) or (self._folders_optional and before in b"/\\")
            if starts and not _NAME_BYTE.match(text, at + len(name)):
                return True
            at = text.find(name, at + 1)
        return False


def _character(reference: re.Match[bytes]) -> bytes:
    code = int(reference["hex"], 16) if reference["hex"] else int(reference["decimal"])
    return code.to_bytes(4, "big").decode("utf-32-be", "replace").encode()


def _unescaped(escape: re.Match[bytes]) -> bytes:
    if escape["octal"]:
        return bytes([int(escape["octal"], 8) & 0xFF])
    if escape["hex"]:
        return bytes([int(escape["hex"], 16)])
    if escape["wide"]:
        return bytes.fromhex(escape["wide"].decode()).decode("utf-32-be", "replace").encode()
    if escape["utf16"]:
        digits = escape[0].replace(b"\\u", b"").decode()
        return bytes.fromhex(digits).decode("utf-16-be", "replace").encode()
    if escape["fold"]:
        return b""
    return b" " if escape["other"] in b"nrt" else escape["other"]


def _mended(data: bytes) -> bytes:
    """Keeps what is UTF-8 already, and reads the rest as Latin-1."""
    text = data.decode(errors="surrogateescape")
    return re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) & 0xFF), text).encode()


def _on_one_line(text: bytes) -> bytes:
    """YAML may fold a name at its spaces, and models' readers take a no-break space for one."""
    return b" ".join(text.replace("\u00a0".encode(), b" ").split())
