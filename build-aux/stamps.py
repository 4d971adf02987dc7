"""Remembers which checks have passed, so that one is run again only when an input has changed.

A stamp is a file under stamps/ in the build folder. It holds a digest of the check's command and of
when each input last changed. C sources need no list of headers here: a check takes what Ninja built
from them as its inputs.
"""

import hashlib
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path

NOT_OURS = ("_build*", ".git", ".mypy_cache", "__pycache__", "*~")
# These change whenever a package or a library is installed.
SYSTEM = [Path("/var/lib/dpkg/status"), Path("/etc/ld.so.cache")]


def matches(path: Path, patterns: Iterable[str]) -> bool:
    """A pattern fits its name or its whole path, where a star may stand for several folders."""
    return any(fnmatch(path.name, pattern) or fnmatch(str(path), pattern) for pattern in patterns)


def files_at(path: Path) -> list[Path]:
    """The file itself, or those under a folder."""
    if not path.is_dir():
        return [path]
    return [file for entry in sorted(path.iterdir()) if not matches(entry, NOT_OURS)
            for file in files_at(entry)]


def _last_change(path: Path) -> int | None:
    """Unlike the time of modification, this moves when an older file is put in its place."""
    return path.stat().st_ctime_ns if path.exists() else None


class Stamp:
    """Make it before the check runs, so that a change made meanwhile is not taken as checked."""

    def __init__(self, build: Path, name: str, command: object, inputs: Iterable[Path]) -> None:
        changes = [(str(path), _last_change(path)) for path in (*inputs, *SYSTEM, Path(__file__))]
        self.digest = hashlib.sha256(repr((command, changes)).encode()).hexdigest()
        self.path = build / "stamps" / f"{name}.stamp"

    def passes(self) -> int:
        """How many tests passed with these very inputs, or 0 if the check must run."""
        words = self.path.read_text().split() if self.path.exists() else []
        return int(words[0]) if words[1:] == [self.digest] else 0

    def write(self, passes: int = 1) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(f"{passes} {self.digest}\n")
