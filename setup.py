"""Compile every module that has a .pxd beside it. With no C compiler they stay plain Python."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# Setting this builds kernels that raise IndexError on any index out of range, negative ones too.
CHECKED = bool(os.environ.get("TILEWALK_BOUNDSCHECK"))
# Cython's own code for typed arrays is larger than most kernels, so it is compiled once, as this.
SHARED = "tilewalk.core._cython"


class Build(build):
    """Drop what an earlier build left of a module that has moved, or it would be installed too."""

    def run(self) -> None:
        kernels = {*map(Path, self.get_finalized_command("build_ext").get_outputs())}
        for path in [*Path(self.build_lib, "tilewalk").rglob("*.*")]:
            if path not in kernels and not Path("src", path.relative_to(self.build_lib)).exists():
                path.unlink()
        super().run()


class BuildKernels(build_ext):
    """Cython is slow, so it runs only once we know that its output will be compiled."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = os.cpu_count()

    def build_extensions(self) -> None:
        if not self.has_compiler():
            self.warn("there is no working C compiler, so tilewalk will run interpreted")
            self.extensions = []
            return
        from Cython.Build import cythonize

        translated = cythonize(
            self.extensions,
            build_dir="build/c-checked" if CHECKED else "build/c",
            include_path=["src"],
            shared_utility_qualified_name=SHARED,
            nthreads=os.cpu_count() if sys.platform == "linux" else 0,
            compiler_directives={
                "language_level": 3,
                "annotation_typing": False,  # Annotations are for mypy; C types are in the .pxd.
                "boundscheck": CHECKED,
                "wraparound": False,
                "initializedcheck": False,
            },
        )
        sources = {each.name: each.sources for each in translated}
        for each in self.extensions:
            each.sources = sources[each.name]
        super().build_extensions()

    def has_compiler(self) -> bool:
        Path(self.build_temp).mkdir(parents=True, exist_ok=True)
        (probe := Path(self.build_temp, "probe.c")).write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CCompilerError, ExecError, PlatformError):
            return False
        return True


def extension(name: str, sources: list[str]) -> Extension:
    flags = [] if os.name == "nt" else ["-O0" if CHECKED else "-O3", "-g0"]
    return Extension(name, sources, extra_compile_args=flags, optional=True)


setup(
    cmdclass={"build": Build, "build_ext": BuildKernels},
    ext_modules=[
        extension(SHARED, []),
        *(
            extension(".".join(pxd.with_suffix("").parts[1:]), [pxd.with_suffix(".py").as_posix()])
            for pxd in sorted(Path("src").rglob("*.pxd"))
        ),
    ],
)
