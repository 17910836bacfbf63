import cython

@cython.final
cdef class Cycles:
    cdef object _patch, _meter, _size, _rounds
    cdef long long[::1] _cost
    cdef int[::1] _source

    @cython.locals(unseen=cython.p_uchar, wraps=cython.p_uchar, queue=cython.int[::1],
                   plots=cython.int[::1], cost=cython.longlong[::1], source=cython.int[::1],
                   moves=cython.int[::1], head=Py_ssize_t, tail=Py_ssize_t, seed=Py_ssize_t,
                   gate=Py_ssize_t, plot=Py_ssize_t, other=Py_ssize_t, k=Py_ssize_t)
    cdef void _spread(self, long long[::1] best, int[::1] ranked, long long pace)

    @cython.locals(plots=cython.int[::1], near=cython.int[::1], far=cython.int[::1],
                   bounds=cython.int[::1], side=Py_ssize_t, link=Py_ssize_t, plot=Py_ssize_t,
                   gate=Py_ssize_t, cost=cython.longlong, cheaper=cython.bint)
    cdef bint _cross(self, long long[::1] before, long long[::1] best, long long pace,
                     long long[::1] gains, int[::1] parent, int[::1] side_of, int[::1] steps_of)

    @cython.locals(visitor=cython.int[::1], first=Py_ssize_t, gate=Py_ssize_t,
                   down=cython.longlong, across=cython.longlong, steps=cython.longlong)
    cdef list _closed(self, int[::1] parent, int[::1] side_of, int[::1] steps_of)
