"""Files in a folder or in S3, through fsspec. A location is a path or `s3://bucket/key`."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from stream_sds.errors import UserError

S3_SCHEME = "s3://"

_S3_CLIENT = {"connect_timeout": 5, "read_timeout": 30, "retries": {"total_max_attempts": 2}}
_S3_ATTEMPTS = 2
_HIDDEN = (".", "_")


class StorageError(UserError):
    """A location cannot be read or written."""


class MissingError(StorageError):
    """There is no such file, folder or bucket."""


class ExistsError(StorageError):
    """A file that was to be created is already there."""


class Storage:
    """The file system that holds a location. Its methods take locations in that system."""

    def __init__(self, location: str, endpoint: str | None = None) -> None:
        import fsspec

        self._is_s3 = location.startswith(S3_SCHEME)
        self._files: Any
        if self._is_s3:
            self._files = fsspec.filesystem(
                "s3",
                endpoint_url=endpoint,
                config_kwargs=_S3_CLIENT,
                use_listings_cache=False,
                skip_instance_cache=True,
            )
            self._files.retries = _S3_ATTEMPTS
        elif "://" in location:
            raise StorageError(f"{location}: a location is a path or s3://bucket/key.")
        else:
            self._files = fsspec.filesystem("file")

    def is_folder(self, location: str) -> bool:
        with _reporting(location):
            return location.endswith("/") or bool(self._files.isdir(location))

    def names(self, folder: str) -> list[str]:
        """The relative names of the files at any depth of a folder, sorted."""
        with _reporting(folder):
            if self._is_s3:
                # One request. Without a prefix, an empty folder would cost two more.
                parent, _, leaf = folder.removeprefix(S3_SCHEME).rstrip("/").rpartition("/")
                root = f"{parent}/{leaf}/".lstrip("/")
                found = self._files.find(parent or leaf, prefix=f"{leaf}/" if parent else "")
            else:
                root = os.path.join(os.path.abspath(os.path.expanduser(folder)), "")
                # fsspec looks each name up again, and drops one that has just been removed.
                tree = os.walk(root, onerror=_raise_unless_missing)
                found = [os.path.join(parent, name) for parent, _, names in tree for name in names]
        return sorted(
            name[len(root) :] for name in found if name.startswith(root) and name[-1] != "/"
        )

    def data_names(self, folder: str) -> list[str]:
        """`names` less what query engines skip too: all that starts with a dot or underscore."""
        return [
            name
            for name in self.names(folder)
            if not any(part.startswith(_HIDDEN) for part in name.split("/"))
        ]

    def open(self, location: str) -> IO[bytes]:
        with _reporting(location):
            stream: IO[bytes] = self._files.open(location, "rb")
            return stream

    def read_all(self, folder: str, names: Sequence[str]) -> list[bytes]:
        """The contents of small files, which S3 fetches side by side."""
        locations, unbounded = [f"{folder}/{name}" for name in names], [None] * len(names)
        with _reporting(folder):
            contents: list[bytes] = self._files.cat_ranges(locations, unbounded, unbounded)
            for content in contents:
                if isinstance(content, Exception):
                    raise content
            return contents

    def write(
        self, location: str, *, replace: bool = True, draft_folder: str | None = None
    ) -> AbstractContextManager[IO[bytes]]:
        """A file that appears whole and durable when the block ends, and not at all if it raises.

        Without `replace`, only the first of several writers wins: the rest get ExistsError.
        A local file is drafted under a hidden name, beside itself or in `draft_folder`.
        """
        if self._is_s3:
            return self._upload(location, replace)
        path = Path(location).expanduser()
        with _reporting(location):
            if replace and path.exists() and not path.is_file():
                return path.open("wb")  # A device or a pipe must stay one.
        return _write_draft(location, path.resolve(), replace, draft_folder)

    def delete(self, folder: str, names: Sequence[str]) -> None:
        """Remove files. One that is already gone is no fault."""
        locations = [f"{folder}/{name}" for name in names]
        with _reporting(folder):
            if self._is_s3 and locations:
                self._files.rm(locations)
                return
            for location in locations:
                with suppress(FileNotFoundError):
                    self._files.rm_file(location)

    @contextmanager
    def _upload(self, location: str, replace: bool) -> Iterator[IO[bytes]]:
        with tempfile.NamedTemporaryFile() as spool:
            yield spool
            with _reporting(location):
                spool.flush()
                try:
                    mode = "overwrite" if replace else "create"
                    self._files.put_file(spool.name, location, mode=mode)
                except OSError:
                    # Servers differ in how they word a failed condition.
                    if not replace and self._files.exists(location):
                        raise FileExistsError from None
                    raise


@contextmanager
def _write_draft(
    location: str, target: Path, replace: bool, draft_folder: str | None
) -> Iterator[IO[bytes]]:
    """Write a hidden draft, then give it its name. fsspec neither syncs nor creates atomically."""
    draft = Path(draft_folder or target.parent, f".{secrets.token_hex(8)}.draft").expanduser()
    with _reporting(location):
        _make_folder(target.parent)
        stream = draft.open("xb")
        if replace and target.exists():
            shutil.copymode(target, draft)
    try:
        yield stream
        with _reporting(location):
            stream.flush()
            os.fsync(stream.fileno())
            (os.replace if replace else os.link)(draft, target)
            _sync_folder(target.parent)
    finally:
        draft.unlink(missing_ok=True)
        with suppress(OSError):  # A full disk has been reported by now.
            stream.close()


def _make_folder(folder: Path) -> None:
    if not folder.exists():
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _raise_unless_missing(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


@contextmanager
def _reporting(location: str) -> Iterator[None]:
    """botocore's errors share no base class with the file system's."""
    try:
        yield
    except FileExistsError:
        raise ExistsError(f"{location}: the file exists.") from None
    except FileNotFoundError:
        raise MissingError(f"{location}: no such file, folder or bucket.") from None
    except Exception as error:
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise StorageError(f"{location}: {cause}") from None
