"""Write a file whole, or not at all."""

import os
import shutil
from pathlib import Path

from lessonlib.errors import InputError


def check_place(path: Path) -> None:
    target = Path(os.path.realpath(path))
    if os.path.lexists(target) and not target.is_file():
        problem = "is a folder" if target.is_dir() else "is not an ordinary file"
    elif not target.parent.is_dir():
        problem = "is in a folder that does not exist"
    else:
        return
    raise InputError(f"{str(path)!r} {problem}. Choose another name.")


def save(path: Path, content: bytes) -> None:
    """If this fails, whatever was there is as it was."""
    target = path.resolve()
    draft = target.with_name(f".{os.getpid()}.{os.urandom(4).hex()}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)
