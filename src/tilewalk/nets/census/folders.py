"""List a folder's files of nets."""

import os

from tilewalk.core.errors import MapError
from tilewalk.core.file_names import names_a_net

Found = tuple[str, MapError | None]  # A path, and why it cannot be read.


def files_in(folder: str) -> tuple[list[Found], int]:
    """Those that are named as nets or structures, at any depth, and how many others there are.

    Hidden files do not count. Links are followed, but no folder is listed twice.
    """
    found: list[Found] = []
    others, seen = 0, set()

    def refuse(error: OSError) -> None:
        found.append((str(error.filename), MapError(f"cannot list this folder ({error.strerror})")))

    for path, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(path)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted([name for name in folders if name[0] != "."])
        for name in sorted([name for name in names if name[0] != "."]):
            if not names_a_net(name):
                others += 1
            elif os.path.exists(file := os.path.join(path, name)) and not os.path.isfile(file):
                found.append((file, MapError("this is a pipe or a device; to read it, name it")))
            else:
                found.append((file, None))
    if not found:
        raise MapError(
            "no file in this folder is named as a net or a structure, such as a .cif, .cgd, .pgr "
            "or .arc; name any other files one by one"
        )
    return found, others
