import cython

from tilewalk.puzzles.garden.engine.proof.atlas cimport Pattern
from tilewalk.puzzles.garden.engine.proof.cones cimport wide
from tilewalk.puzzles.garden.engine.guess.distances cimport GateDistances

cdef wide _SAFE

@cython.final
cdef class Cycles:
    cdef GateDistances _rows
    cdef object _meter
    cdef wide _pace, _rounds
    cdef long long[::1] _cost, _taken
    cdef int[::1] _near, _far, _bounds, _entry, _parent, _side, _steps

    @cython.locals(gate=Py_ssize_t)
    cdef void _begin(self, wide pace)

    @cython.locals(link=Py_ssize_t, near=Py_ssize_t, far=Py_ssize_t, cheaper=cython.bint)
    cdef bint _cross(self, Py_ssize_t side, wide gain)

    @cython.locals(best=Py_ssize_t, least=wide, link=Py_ssize_t, cost=wide)
    cdef Py_ssize_t _cheapest(self, Py_ssize_t side, wide gain) noexcept

    @cython.locals(row=Pattern, gate=Py_ssize_t)
    cdef void _enter(self, Py_ssize_t entry, wide cost)

    @cython.locals(visitor=cython.int[::1], first=Py_ssize_t, gate=Py_ssize_t, down=wide,
                   across=wide, steps=wide)
    cdef list _closed(self)
