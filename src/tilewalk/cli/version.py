"""What `--version` says."""

from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import tilewalk


def kernels() -> str:
    """Whether the modules that have a .pxd were compiled."""
    built = {
        any(pxd.with_suffix(suffix).exists() for suffix in EXTENSION_SUFFIXES)
        for pxd in Path(tilewalk.__file__).parent.rglob("*.pxd")
    }
    return "partly compiled" if len(built) > 1 else "compiled" if True in built else "interpreted"


def describe() -> str:
    return f"tilewalk {tilewalk.__version__} ({kernels()} kernels)"
