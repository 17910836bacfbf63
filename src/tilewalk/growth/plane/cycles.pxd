import cython

@cython.final
cdef class Cycles:
    cdef object _patch, _meter, _size, _rounds
    cdef long long[::1] _cost
    cdef int[::1] _source

    @cython.locals(near=cython.int[::1], far=cython.int[::1],
                   bounds=cython.int[::1], side=Py_ssize_t, link=Py_ssize_t,
                   gate=Py_ssize_t, cost=cython.longlong, cheaper=cython.bint)
    cdef bint _cross(self, long long[::1] before, long long[::1] best, long long pace,
                     long long[::1] gains, int[::1] parent, int[::1] side_of, int[::1] steps_of)

    @cython.locals(visitor=cython.int[::1], first=Py_ssize_t, gate=Py_ssize_t,
                   down=cython.longlong, across=cython.longlong, steps=cython.longlong)
    cdef list _closed(self, int[::1] parent, int[::1] side_of, int[::1] steps_of)
