import cython

from tilewalk.core.heap cimport Heap
from tilewalk.core.table cimport mixed
from tilewalk.growth.proof.patterns cimport Patterns, wide

@cython.final
cdef class Search:
    cdef Py_ssize_t _cells, _slots
    cdef int[::1] _rows, _first, _next
    cdef long long[::1] _states, _outcomes
    cdef unsigned char[::1] _waiting
    cdef Patterns _patterns
    cdef Heap _heap

    @cython.locals(way=Py_ssize_t)
    cdef void _chain(self) noexcept

    @cython.locals(done=Py_ssize_t, work=Py_ssize_t, at=Py_ssize_t, cell=wide, _=wide)
    cpdef distances(self, int start, meter)

    @cython.locals(patterns=Patterns, slot=Py_ssize_t, way=Py_ssize_t, at=Py_ssize_t, key=wide,
                   pattern=wide, rise=wide, change=wide, is_new=cython.bint)
    cdef Py_ssize_t _outcome(self, Py_ssize_t cell, int start, meter) except -1

    @cython.locals(slot=cython.uint, way=Py_ssize_t, base=wide)
    cdef int _wake(self, Py_ssize_t cell, wide gaining) except -1

    cdef int _queue(self, Py_ssize_t cell, wide soonest) except -1
