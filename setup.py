"""Compile every module that has a .pxd beside it. With no C compiler they stay plain Python."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Setting this builds kernels that raise IndexError on any index out of range, negative ones too.
CHECKED = bool(os.environ.get("TILEWALK_BOUNDSCHECK"))

extensions = cythonize(
    [
        Extension(
            ".".join(pxd.with_suffix("").parts[1:]),
            [str(pxd.with_suffix(".py"))],
            extra_compile_args=[] if os.name == "nt" else ["-O0" if CHECKED else "-O3", "-g0"],
        )
        for pxd in sorted(Path("src").rglob("*.pxd"))
    ],
    build_dir="build/c-checked" if CHECKED else "build/c",
    include_path=["src"],
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,  # The annotations are for mypy; the C types are in the .pxd.
        "boundscheck": CHECKED,
        "wraparound": False,
        "initializedcheck": False,
    },
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
