"""Get a URL's content, waiting when the server asks for that."""

import logging
import math
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from http.client import HTTPException
from time import sleep, time
from urllib.error import HTTPError
from urllib.request import urlopen

from rnnner.errors import RnnnerError

TIMEOUT_SECONDS = 30.0  # of silence from the server, not for the whole download
RETRIES = 3
LONGEST_WAIT_SECONDS = 120

log = logging.getLogger("rnnner")


def download(url: str) -> bytes:
    """The whole content; the largest file is a few megabytes. An error's message is the cause."""
    log.info("downloading %s", url)
    retries = 0
    while True:
        try:
            with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
                return response.read()
        except HTTPError as error:
            error.close()
            status = f"HTTP {error.code} {error.reason}"
            asked = error.headers.get("Retry-After", "")
            is_busy = error.code == HTTPStatus.SERVICE_UNAVAILABLE and asked
            if error.code != HTTPStatus.TOO_MANY_REQUESTS and not is_busy:
                raise RnnnerError(status) from error
            wait = _seconds_to_wait(asked, default=5 * 2**retries)
            if retries == RETRIES or wait > LONGEST_WAIT_SECONDS:
                raise RnnnerError(f"{status}; try again in {wait} s") from error
        except HTTPException as error:
            raise RnnnerError("the reply was cut short or garbled") from error
        except OSError as error:
            raise RnnnerError(str(getattr(error, "reason", error))) from error
        log.warning("%s: %s; trying again in %d s", url, status, wait)
        sleep(wait)
        retries += 1


def _seconds_to_wait(retry_after: str, default: int) -> int:
    """`Retry-After` is a number of seconds or a date."""
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(retry_after)
        return max(0, math.ceil(mktime_tz(date) - time() if date else float(retry_after)))
    return default
