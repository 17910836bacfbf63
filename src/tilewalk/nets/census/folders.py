"""List a folder's files of nets."""

import os

from tilewalk.core.errors import MapError
from tilewalk.core.file_names import names_a_net


def files_in(folder: str) -> tuple[list[str], int]:
    """Those that are named as nets or structures, at any depth, and how many others there are.

    Hidden files do not count. An inner folder that cannot be listed is kept, to be refused in turn.
    """
    found: list[str] = []
    others = 0
    for path, folders, names in os.walk(folder, onerror=lambda e: found.append(str(e.filename))):
        folders[:] = sorted([name for name in folders if name[0] != "."])
        for name in sorted([name for name in names if name[0] != "."]):
            if names_a_net(name):
                found.append(os.path.join(path, name))
            else:
                others += 1
    if not found:
        raise MapError(
            "no file in this folder is named as a net or a structure, such as a .cif, .cgd, .pgr "
            "or .arc; name any other files one by one"
        )
    return found, others
