import cython

from tilewalk.puzzles.garden.engine.proof.atlas cimport Atlas, Pattern

@cython.final
cdef class PatternStore:
    cdef readonly Py_ssize_t width, count, room
    cdef readonly int[::1] values
    cdef int[::1] _table

    @cython.locals(at=Py_ssize_t, number=Py_ssize_t, values=cython.int[::1])
    cpdef Py_ssize_t keep(self)

    @cython.locals(renumbered=cython.int[::1], slot=Py_ssize_t, number=Py_ssize_t, gate=Py_ssize_t)
    cpdef void sweep(self, Atlas atlas)

    @cython.locals(number=Py_ssize_t)
    cdef void _index(self)

    @cython.locals(first=Py_ssize_t, mixed=cython.longlong, gate=Py_ssize_t, at=Py_ssize_t,
                   other=Py_ssize_t)
    cdef Py_ssize_t _find(self, Py_ssize_t number) noexcept
