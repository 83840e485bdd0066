"""Recordings kept at hand for a second look, so that a slow share is read only once."""

import io
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import BinaryIO, cast

Opener = Callable[[], BinaryIO]
ROOM = 4  # times what is to be kept must be free, for other jobs use that disk too


class Spool:
    """One local file without a name, which is gone when the process ends, however it ends."""

    def __init__(self, total_bytes: int) -> None:
        self._folder, self._lock = Path(tempfile.gettempdir()), Lock()
        self._has_room = shutil.disk_usage(self._folder).free > ROOM * total_bytes
        self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115

    def keep(self, path: Path) -> Opener | None:
        """What opens the copy. None if there is no room, or the file is on this disk anyway."""
        with suppress(OSError), self._lock:  # reading the file itself will say what is wrong
            if self._has_room and not is_on_disk_of(path, self._folder):
                start = self._file.seek(0, io.SEEK_END)
                with path.open("rb") as source:
                    shutil.copyfileobj(source, self._file)
                    size = source.tell()
                if self._file.tell() == start + size:
                    return lambda: cast(BinaryIO, io.BufferedReader(_Part(self, start, size)))
        return None

    def read(self, start: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(size)

    def close(self) -> None:
        self._file.close()


def is_on_disk_of(path: Path, folder: Path) -> bool:
    return path.stat().st_dev == folder.stat().st_dev


class _Part(io.RawIOBase):
    def __init__(self, spool: Spool, start: int, size: int) -> None:
        self._spool, self._start, self._size, self._at = spool, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = offset + (0, self._at, self._size)[whence]
        return self._at

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        size = max(0, min(len(buffer), self._size - self._at))
        buffer[:size] = self._spool.read(self._start + self._at, size)
        self._at += size
        return size
