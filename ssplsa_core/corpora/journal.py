"""A file of JSON lines that only grows, so that neither a crash nor a second writer can spoil it."""

import errno
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

__all__: list[str] = []

PATIENCE = 5.0  # seconds to wait for another writer

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, held: bool) -> None:
        # A byte far past the end, since Windows also keeps readers off a locked byte.
        os.lseek(descriptor, 2**30, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _set_lock(descriptor: int, held: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


def read(path: Path) -> Iterator[tuple[int, Any]]:
    """The number and the value of each line that is not blank. A line that is not JSON has the value None."""
    try:
        lines = path.read_bytes().splitlines()
    except FileNotFoundError:
        return
    for number, line in enumerate(lines, start=1):
        if line.strip():
            try:
                yield number, json.loads(line.decode("utf-8-sig"))
            except ValueError:
                yield number, None


def append(path: Path, records: list[dict[str, Any]]) -> None:
    """Add a line for each record. They are on the disk when this returns; otherwise it raises OSError."""
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    data = lines.encode("utf-8", "backslashreplace")
    with path.open("a+b", buffering=0) as file, _locked(file.fileno()):
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        if file.read(1) not in (b"", b"\n"):  # a crash cut the last line short; keep it from swallowing ours
            data = b"\n" + data
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(size)  # what is reported as unsaved must not turn up later
            raise
    if size == 0:
        _sync_folder(path.parent)


@contextmanager
def _locked(descriptor: int) -> Iterator[None]:
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            _set_lock(descriptor, True)
            break
        except OSError as error:
            if error.errno not in (errno.EAGAIN, errno.EACCES):
                break  # some network drives have no locks, which is no reason to refuse an answer
            if time.monotonic() > deadline:
                raise OSError(errno.EBUSY, "Another program keeps it locked") from None
            time.sleep(0.005)
    try:
        yield
    finally:
        with suppress(OSError):
            _set_lock(descriptor, False)


def _sync_folder(folder: Path) -> None:
    """Put a new file's name on the disk too, where the system can: Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
