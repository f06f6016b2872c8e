"""A file of JSON lines that only grows, so that neither a crash nor a second writer can damage it."""

import errno
import json
import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

PATIENCE = 5.0  # seconds to wait for another writer
COMPARED_BYTES = 256  # a reader compares this many bytes before its position, to notice a rewritten file


class Reader:
    """Reads each line once, however often it is asked.

    Attributes
    ----------
    torn_line : int or None
        The number of an unfinished last line. It is read again, since a writer may be in the middle of it.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._offset, self._landmark, self._line = path, 0, b"", 1
        self.torn_line: int | None = None

    def news(self) -> list[tuple[int, Any]] | None:
        """The number and value of each line added since the last call, or None if the file has been rewritten.

        Blank lines are left out, and a line that is not JSON has the value None.
        """
        data = b""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(self._offset - len(self._landmark))
            data = file.read()
        if not data.startswith(self._landmark):
            return None
        *lines, last = data[len(self._landmark) :].split(b"\n")
        is_torn = bool(last.strip()) and _parse(last) is None
        numbered = enumerate(lines if is_torn else [*lines, last], self._line)
        end = len(data) - is_torn * len(last)
        self._offset += end - len(self._landmark)
        self._landmark, self._line = data[:end][-COMPARED_BYTES:], self._line + len(lines)
        self.torn_line = self._line if is_torn else None
        return [(number, _parse(line)) for number, line in numbered if line.strip()]


def _parse(line: bytes) -> Any:
    with suppress(ValueError):
        return json.loads(line.decode("utf-8-sig"))


def lock_of(path: Path) -> FileLock:
    return FileLock(path.with_name(f".{path.name}.lock"), timeout=PATIENCE, mode=0o666)  # teammates open it too


def append(path: Path, records: list[dict[str, Any]]) -> None:
    """Add a line for each record. They are on the disk when this returns; otherwise it raises OSError."""
    lines = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    data = lines.encode("utf-8", "backslashreplace")
    with path.open("a+b", buffering=0) as file, ExitStack() as held:
        try:
            held.enter_context(lock_of(path))
        except Timeout:
            raise OSError(errno.EBUSY, "Another program keeps it locked") from None
        except (OSError, NotImplementedError):
            pass  # a drive with no locks is no reason to refuse an answer
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        if file.read(1) not in (b"", b"\n"):  # a crash left the last line unfinished, so start a new line
            data = b"\n" + data
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(size)  # what is reported as unsaved must not appear later
            raise
    if size == 0:
        _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Put a new file's name on the disk too, where the system can: Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
