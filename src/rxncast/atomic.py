"""Files that appear whole or not at all."""

import errno
import os
import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rxncast.errors import InputError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which replaces `path` if the block succeeds."""
    final = Path(path)
    final.parent.mkdir(parents=True, exist_ok=True)
    scratch = final.with_name(f".{uuid.uuid4().hex[:12]}-{final.name}")
    try:
        yield scratch
        scratch.replace(final)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def writing(
    folder: str | os.PathLike[str], names: Sequence[str], sources: Sequence[Path] = ()
) -> Iterator[list[Path]]:
    """Yield a scratch path for each of the user's results. None is replaced until all are written,
    and none may be one of the input files, `sources`."""
    check_folder(Path(folder), names, *sources)
    place = Path(folder, names[0]) if len(names) == 1 else f"to the folder {folder}"
    try:
        with ExitStack() as stack:
            yield [stack.enter_context(replacing(Path(folder, name))) for name in names]
    except OSError as error:
        message = f"Cannot write {place}: {error.strerror}."
        if error.errno in _NO_ROOM:
            raise OSError(error.errno, f"{message} Make room, or choose another.") from error
        raise InputError(f"{message} Close any file that is open, or choose another.") from error


def check_folder(folder: Path, outputs: Iterable[str], *sources: Path) -> None:
    """Before long work: refuse a folder that cannot be written, or whose output is the input."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"Cannot write to {folder}: {existing} is not a writable folder.")
    for name in outputs:
        protect_inputs(folder / name, *sources)


def protect_inputs(output: Path | None, *sources: Path | None) -> None:
    """Refuse an output that is one of the user's input files, under any name."""
    for source in sources:
        if output and source and output.exists() and source.exists() and output.samefile(source):
            raise InputError(f"The results would overwrite {source}. Choose another --out.")
