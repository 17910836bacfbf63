import cython

from tilewalk.puzzles.garden.engine.proof.atlas cimport Pattern

@cython.final
cdef class GateDistances:
    cdef readonly object patch
    cdef object _meter, _flooded
    cdef list _rows

    cdef bint has(self, Py_ssize_t gate) noexcept

    @cython.locals(row=Pattern)
    cdef Pattern of(self, Py_ssize_t gate)
