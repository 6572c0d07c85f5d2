"""Fetching one file. This is the only code in sheetgen that uses the network."""

import http.client
import ssl
import string
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable
from typing import IO

from sheetgen import limits
from sheetgen.problems import quoted
from sheetgen.version import __version__

_PIECE_BYTES = 64 * 1024


class DownloadError(Exception):
    """Its text is the cause, as a clause with no full stop."""


class UnreachableError(DownloadError):
    """No server answered at all, as when the computer is offline."""


def download(address: str, most_bytes: int, progress: Callable[[int, int], None]) -> bytes:
    """The file at an http or https address. Raises DownloadError.

    `progress` is told how many bytes have come, and how many are expected, or 0 if the server does not say.
    """
    deadline = time.monotonic() + limits.DOWNLOAD_SECONDS
    try:
        _check_scheme(address)
        request = urllib.request.Request(
            urllib.parse.quote(address, safe=string.punctuation),
            headers={"User-Agent": f"sheetgen/{__version__}"},
        )
        with _opener().open(request, timeout=limits.SILENCE_SECONDS) as response:
            return _read(response, most_bytes, deadline, progress)
    except urllib.error.HTTPError as error:
        error.close()
        raise DownloadError(f"the server answered {error.code}, {quoted(error.reason)}") from None
    except urllib.error.URLError as error:
        if isinstance(error.reason, OSError) and not isinstance(error.reason, ssl.SSLError):
            raise UnreachableError(f"the server could not be reached ({_cause(error.reason)})") from None
        raise DownloadError(_cause(error.reason)) from None
    except (ValueError, OverflowError, http.client.InvalidURL):
        raise DownloadError("the address, or that of the proxy, is not valid") from None
    except http.client.HTTPException:
        raise DownloadError("the server's answer was broken or cut short") from None
    except OSError as error:
        raise DownloadError(_cause(error)) from None


def _read(
    response: http.client.HTTPResponse, most_bytes: int, deadline: float, progress: Callable[[int, int], None]
) -> bytes:
    expected = response.length or 0
    data = bytearray()
    while max(expected, len(data)) <= most_bytes:
        if time.monotonic() > deadline:
            raise DownloadError(f"it took longer than the limit of {limits.DOWNLOAD_SECONDS} seconds")
        piece = response.read1(_PIECE_BYTES)
        if not piece:
            if len(data) < expected:
                raise DownloadError(f"it stopped after {len(data):,} of {expected:,} bytes")
            return bytes(data)
        data += piece
        progress(len(data), expected)
    raise DownloadError(f"it is larger than the limit of {most_bytes:,} bytes")


def _cause(reason: object) -> str:
    if isinstance(reason, TimeoutError):
        return f"the server was silent for {limits.SILENCE_SECONDS} seconds"
    return str(getattr(reason, "strerror", None) or reason).rstrip(".")


def _check_scheme(address: str) -> None:
    if urllib.parse.urlsplit(address).scheme not in ("http", "https"):
        raise DownloadError(f"only http and https are allowed, and it leads to {quoted(address)}")


class _WebRedirects(urllib.request.HTTPRedirectHandler):
    """Follows redirects only to http and https. The standard handler also allows ftp."""

    def redirect_request(
        self,
        req: urllib.request.Request,
        fp: IO[bytes],
        code: int,
        msg: str,
        headers: http.client.HTTPMessage,
        newurl: str,
    ) -> urllib.request.Request | None:
        # Otherwise urllib reads the redirect's body, however long it is.
        fp.close()
        _check_scheme(newurl)
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _opener() -> urllib.request.OpenerDirector:
    """Made for each download, as it reads the proxy settings when it is made."""
    return urllib.request.build_opener(_WebRedirects)
