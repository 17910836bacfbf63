"""Make a Python solver import the copy of its project, wherever its environment says that it is.

An editable install, or PYTHONPATH, leads to the user's real source. A module from there would read
their real input, and write beside it. tilewalk never imports this file. It copies it to a folder on
the solver's PYTHONPATH, where any Python 3 runs it on starting.
"""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec, spec_from_file_location

HERE = os.path.dirname(os.path.abspath(__file__))
TOP = os.path.dirname(HERE)


class FromTheCopy:
    @classmethod
    def find_spec(cls, name: str, path: None = None, target: None = None) -> "ModuleSpec | None":
        """Ask the other finders, and use the copy of the file that they find, if it has one."""
        for finder in sys.meta_path:
            if id(finder) != id(cls) and hasattr(finder, "find_spec"):
                spec = finder.find_spec(name, path, target)
                if spec is not None:
                    origin = os.path.realpath(spec.origin or "") if spec.has_location else ""
                    copy = TOP + os.path.splitdrive(origin)[1]
                    return spec_from_file_location(name, copy) if os.path.isfile(copy) else spec
        return None


sys.meta_path.insert(0, FromTheCopy)  # type: ignore[arg-type]

# This file hides any other of its name, so run that one too.
hidden = PathFinder.find_spec("sitecustomize", [entry for entry in sys.path if entry != HERE])
if hidden is not None and hidden.loader is not None and __name__ == "sitecustomize":
    hidden.loader.exec_module(module_from_spec(hidden))
