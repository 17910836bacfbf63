import cython

from tilewalk.core.table cimport mixed
from tilewalk.periodic.growth.proof.patterns cimport Patterns, wide

cdef int _LAST, _IDLE
cdef unsigned long long _WORD

@cython.final
cdef class Search:
    cdef Py_ssize_t _cells, _slots, _level, _waiting
    cdef int[::1] _rows, _first, _back, _states, _after, _ends
    cdef long long[::1] _outcomes
    cdef unsigned long long[::1] _weights
    cdef Patterns _patterns

    @cython.locals(way=Py_ssize_t, cell=Py_ssize_t, at=Py_ssize_t)
    cdef void _chain(self)

    @cython.locals(done=Py_ssize_t, work=Py_ssize_t, at=Py_ssize_t, cell=Py_ssize_t)
    cpdef distances(self, int start, meter)

    @cython.locals(size=Py_ssize_t, count=int, cell=Py_ssize_t, pattern=Py_ssize_t,
                   patterns=cython.int[::1], numbers=cython.int[::1], bases=cython.longlong[::1])
    cdef _core(self)

    @cython.locals(patterns=Patterns, slot=Py_ssize_t, way=Py_ssize_t, at=Py_ssize_t, key=wide,
                   total=cython.ulonglong, pattern=wide, rise=wide, change=wide, is_new=cython.bint)
    cdef Py_ssize_t _outcome(self, Py_ssize_t cell, int start, meter) except -1

    @cython.locals(slot=cython.uint, way=Py_ssize_t, at=Py_ssize_t, base=wide)
    cdef int _wake(self, Py_ssize_t cell, wide gaining) except -1

    @cython.locals(level=Py_ssize_t)
    cdef inline int _queue(self, Py_ssize_t cell, wide soonest) except -1

    cdef int _lengthen(self) except -1

    @cython.locals(cell=Py_ssize_t)
    cdef inline Py_ssize_t _next_cell(self) noexcept
