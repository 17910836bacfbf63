import cython

cdef long long _SAFE

@cython.final
cdef class Tally:
    cdef object _meter
    cdef list _groups
    cdef readonly list terms
    cdef Py_ssize_t _width
    cdef long long[::1] _counts

    @cython.locals(size=Py_ssize_t, span=int, at=Py_ssize_t, cell=Py_ssize_t, row=Py_ssize_t,
                   values=cython.int[::1], patterns=cython.int[::1], having=cython.int[::1],
                   bases=cython.longlong[::1])
    cdef list _count(self, int[::1] kinds, int[::1] group_of, Py_ssize_t groups, core)

    @cython.locals(total=cython.longlong[::1], part=cython.longlong[::1], group=Py_ssize_t,
                   n=Py_ssize_t, period=Py_ssize_t, seen=cython.longlong)
    cpdef list first_terms(self, Py_ssize_t length)
