"""Download one of the protocol's four data sets from its authors' pinned file."""

import hashlib
import os
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pandas as pd

from rxncast.atomic import writing
from rxncast.errors import InputError
from rxncast.table.write import check_destination, write_cells
from rxncast.workflows.published_sets import SETS, PublishedSet

DEFAULT_MIRROR = "https://raw.githubusercontent.com"
_PATIENCE = 30  # seconds
_MOST_BYTES = 20_000_000  # far more than any of the files


def fetch(
    name: str,
    out: str | os.PathLike[str] | None = None,
    *,
    mirror: str | None = None,
    file: str | os.PathLike[str] | None = None,
) -> pd.DataFrame:
    """The clean table of "bha", "smc", "ansa" or "ahr", with its source in `attrs["citation"]`.

    With `out`, it is also written there, and the citation beside it. `mirror`, or else
    RXNCAST_MIRROR, replaces the host; `file` is a copy of the authors' file, used instead of a
    download. Raises ConnectionError if the download fails or has the wrong SHA-256.
    """
    if name not in SETS:
        raise InputError(f"There is no data set {name!r}. Choose one of {', '.join(SETS)}.")
    check_destination(out)
    published = SETS[name]
    content = _copy(published, Path(file)) if file else _download(published, mirror)
    table = published.clean(content)
    table.attrs["citation"] = published.citation
    if out is not None:
        _write(table, Path(out))
    return table


def citation_path(table: Path) -> Path:
    return table.with_suffix(".citation.txt")


def _is_genuine(content: bytes, published: PublishedSet) -> bool:
    return hashlib.sha256(content).hexdigest() == published.sha256


def _copy(published: PublishedSet, path: Path) -> bytes:
    if not path.is_file() or not _is_genuine(content := path.read_bytes(), published):
        raise InputError(
            f"{path} is missing, or is not an unchanged copy of {DEFAULT_MIRROR}/{published.place}."
        )
    return content


def _download(published: PublishedSet, mirror: str | None) -> bytes:
    host = mirror or os.environ.get("RXNCAST_MIRROR") or DEFAULT_MIRROR
    if not host.startswith(("https://", "http://")):
        raise InputError(f"The mirror {host!r} must start with https:// or http://.")
    address = f"{host.rstrip('/')}/{published.place}"
    remedy = f"Nothing was written. You can download {address} elsewhere and give it with --file."
    try:
        with urlopen(address, timeout=_PATIENCE) as response:
            content = response.read(_MOST_BYTES)
    except HTTPError as error:
        raise ConnectionError(f"{host} answered {error.code} {error.reason}. {remedy}") from error
    except (OSError, HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise ConnectionError(
            f"Cannot reach {host} ({reason}). fetch needs the internet, and this machine seems to "
            f"be offline. {remedy}"
        ) from error
    if not _is_genuine(content, published):
        raise ConnectionError(
            f"The download is not the authors' file: its SHA-256 differs. {remedy}"
        )
    return content


def _write(table: pd.DataFrame, path: Path) -> None:
    with writing(path.parent, [path.name, citation_path(path).name]) as [scratch, note]:
        write_cells(table, scratch)
        if path.exists() and path.read_bytes() != scratch.read_bytes():
            raise InputError(
                f"{path} is already here. Delete it, or choose another name with --out."
            )
        note.write_text(table.attrs["citation"] + "\n", encoding="utf-8")
