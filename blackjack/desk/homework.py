"""A homework as a link and as a file. The site's homework.js reads the link."""

import json
import re
from base64 import urlsafe_b64encode
from urllib.parse import urlsplit
from zlib import adler32

from ..errors import BlackjackError, quoted
from ..exercises.answers.students import file_words
from ..exercises.setting import ClassSetting, keys_of
from ..folder import front_page
from ..i18n import _, get_language


def link_to(homework: ClassSetting, site: str) -> str:
    """The front page, then the homework as a fragment, which a browser sends to no server."""
    data = json.dumps(keys_of(homework), ensure_ascii=False, separators=(",", ":")).encode()
    code = urlsafe_b64encode(data).decode().rstrip("=")
    return f"{_root(site)}{front_page(get_language())}#homework=1.{code}.{adler32(data):08x}"


def as_file(homework: ClassSetting) -> bytes:
    """In class.toml's format. JSON writes these values as TOML does."""
    keys = {key: value for key, value in keys_of(homework).items() if value != ""}
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
    return "".join(lines).replace("\x7f", r"\u007f").encode()


def file_stem(homework: ClassSetting) -> str:
    """A name for its files."""
    return "-".join(file_words(homework.title)) or "homework"


def _root(site: str) -> str:
    """From the address of any of the site's pages."""
    typed = site.strip()
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in typed:
        message = _("{value} is not a site's address. Copy it from the browser's address bar.")
        raise BlackjackError(message.format(value=quoted(typed)))
    folder = re.sub(r"(notebooks/index|[^/]*)\.html$", "", parts.path).rstrip("/")
    return f"{parts.scheme}://{parts.netloc}{folder}/"
