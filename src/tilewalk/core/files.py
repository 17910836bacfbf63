"""Files in and out: bytes from a path or stream, text from bytes, whole writes, and file names."""

from __future__ import annotations

import os

from tilewalk.core.errors import LimitError, MapError
from tilewalk.core.limits import MAX_TILES

_NETS = (".cif", ".mcif", ".cgd", ".pgr", ".arc")
# ASE's names for these formats.
_STRUCTURES = {
    ".vasp": "vasp",
    ".poscar": "vasp",
    ".xyz": "extxyz",
    ".extxyz": "extxyz",
    ".res": "res",
    ".pdb": "proteindatabank",
    ".xsf": "xsf",
    ".cssr": "cssr",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

MAX_BYTES = 5 * MAX_TILES  # Room for the largest map with spaces, in UTF-16 or box-drawing.
MOST_NET_BYTES = 150_000_000
_SAMPLE = 1 << 16
NUL_BYTES = "this has NUL bytes, as a binary file or an unfinished download does; get it as text"


def without_gz(path: str) -> str:
    return path[:-3] if path.lower().endswith(".gz") else path


def structure_format(path: str) -> str | None:
    """
    >>> [*map(structure_format, ["runs/POSCAR-relaxed", "a.PDB", "POSCAR.cif"])]
    ['vasp', 'proteindatabank', None]
    """
    name = os.path.basename(without_gz(path)).lower()
    suffix = os.path.splitext(name)[1]
    is_vasps = ("poscar" in name or "contcar" in name) and suffix not in _NETS
    return _STRUCTURES.get(suffix, "vasp" if is_vasps else None)


def names_a_net(path: str) -> bool:
    return without_gz(path).lower().endswith(_NETS) or bool(structure_format(path))


def read_path(path: str | os.PathLike[str]) -> bytes:
    if os.path.isdir(path):
        raise MapError("this is a folder; name the map file inside it")
    try:
        with open(path, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            _check_size(size)
            if os.fsdecode(path).lower().endswith(".gz"):
                return _unzipped(stream)
            return stream.read() if size else read_stream(stream)  # Pipes and devices have size 0.
    except OSError as error:
        raise MapError(f"cannot read this file ({error.strerror}); check the path") from error


def _unzipped(stream: BinaryIO) -> bytes:
    import gzip
    import zlib

    try:
        data = gzip.GzipFile(fileobj=stream).read(MOST_NET_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise MapError(f"this is named .gz, but is no whole gzip file ({error})") from error
    if len(data) > MOST_NET_BYTES:
        raise LimitError(
            f"unpacked, this has more than {MOST_NET_BYTES:,} bytes, which is the limit"
        )
    return data


def read_stream(stream: BinaryIO) -> bytes:
    """Read to the end, but give up early on what is endless or plainly not text."""
    chunks = [stream.read(_SAMPLE)]
    if len(chunks[0]) == _SAMPLE:
        decode(chunks[0])
    size = len(chunks[0])
    while size >= _SAMPLE and (chunk := stream.read(1 << 20)):
        chunks.append(chunk)
        size += len(chunk)
        _check_size(size)
    return b"".join(chunks)


def write_whole(path: str | os.PathLike[str], data: bytes) -> None:
    """Write beside the file and then rename, so that it is never seen half written.

    A file keeps its mode. What is no regular file, such as a FIFO, is written into.
    """
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".tilewalk-{os.urandom(6).hex()}")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:
                stream.write(data)
            return
        with open(draft, "xb") as stream:
            if os.path.exists(target):
                open(target, "ab").close()  # A file that may not be written is not replaced.
                os.chmod(draft, os.stat(target).st_mode)
            stream.write(data)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise LimitError(
            f"the input is over {MAX_BYTES:,} bytes, too much for the limit of {MAX_TILES:,} tiles"
        )


def decode(data: bytes) -> str:
    """Bytes that fit no character become U+FFFD, which the reader then reports in place."""
    from json import detect_encoding  # It knows the byte order marks of UTF-8, -16 and -32.

    text = data.decode(detect_encoding(data), "replace")
    sample = text[:_SAMPLE]
    if "\0" in sample and "\0" not in sample.rstrip("\0") and sample.strip("\0"):
        raise MapError(NUL_BYTES)
    if "\0" in sample or sample.count("\ufffd") > 4 + len(sample) // 8:
        raise MapError("this is a binary file, not a map; save the map as plain UTF-8 text")
    return text
