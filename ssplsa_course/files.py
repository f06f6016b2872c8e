"""Writing a file so that it is never found half done."""

import os
from pathlib import Path


def write_whole(file: Path, content: bytes) -> None:
    """After a kill or on a full disk, the file is as it was."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
