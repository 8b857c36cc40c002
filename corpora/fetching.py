"""A corpus's files, checked against their hashes: from a data folder, the cache or GitHub."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from cmtrees.core.errors import CmtreesError, InputError, PathLike
from cmtrees.corpora.catalogue import Corpus, Pin
from cmtrees.io.files import open_bytes

_GITHUB = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30
_RETRIES = 2
_LOCAL_CURE = "name a folder that holds the corpus in CMTREES_DATA"


class NotDownloadableError(CmtreesError):
    """The user has not supplied a corpus that cannot be downloaded."""


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("CMTREES_CACHE") or user_cache_path("cmtrees")).expanduser()


def file_hash(path: PathLike) -> str:
    with open_bytes(path) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]


@dataclass(frozen=True)
class Fetcher:
    """With a `data` folder, or one in CMTREES_DATA, nothing is ever downloaded."""

    corpus: Corpus
    data: PathLike | None = None
    report: Callable[[str], None] | None = None

    def fetch(self, file: str) -> Path:
        corpus, data = self.corpus, self.data or os.environ.get("CMTREES_DATA")
        root = Path(data).expanduser() if data else cache_folder() / "downloads"
        if data and not root.is_dir():
            raise InputError(root, None, "there is no such folder", "Check --data or CMTREES_DATA")
        path = root / corpus.folder / file
        if corpus.by_hand:
            if not path.is_file():
                raise NotDownloadableError(
                    f"{corpus.name} has no fixed version to download. "
                    f"Save {corpus.by_hand} as {path}."
                )
            return path
        pin = corpus.pins()[file]
        if path.is_file() and file_hash(path) == pin.sha256:
            return path
        if not data:
            return self._download(pin, path)
        cause = "it is not the pinned file" if path.is_file() else "the data folder lacks it"
        cure = f"Copy {pin.path} there, unchanged, from {pin.repository} at commit {pin.commit}"
        raise InputError(path, None, cause, cure)

    def _download(self, pin: Pin, path: Path) -> Path:
        import pooch

        host = (os.environ.get("CMTREES_MIRROR") or _GITHUB).rstrip("/")
        url = f"{host}/{pin.repository}/{pin.commit}/{quote(pin.path)}"
        if self.report:
            self.report(f"Downloading {url}")
        pooch.get_logger().setLevel("WARNING")
        downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
        source = pooch.create(
            path.parent,
            "",
            registry={path.name: f"sha256:{pin.sha256}"},
            urls={path.name: url},
            retry_if_failed=_RETRIES,
        )
        try:
            source.fetch(path.name, downloader=downloader)
        # The errors of requests are all of this kind, and some are ValueErrors too.
        except OSError as error:
            raise CmtreesError(
                f"cannot download {url} ({error}). Check the connection, or {_LOCAL_CURE}."
            ) from None
        except ValueError:
            raise CmtreesError(
                f"{url} does not have the pinned hash, so it was not kept. "
                f"Try again, or {_LOCAL_CURE}."
            ) from None
        return path
