import cython

cdef long long _A, _X, _Y, _Z

@cython.final
cdef class Searcher:
    cdef int[::1] _edges, _first, _lifts, _table
    cdef Py_ssize_t _degree, _count, _room

    @cython.locals(done=Py_ssize_t, distance=Py_ssize_t, end=Py_ssize_t)
    cpdef search(self, int start, Py_ssize_t count, list terms, meter)

    @cython.locals(at=Py_ssize_t)
    cdef void _expand_shell(self, Py_ssize_t done, distance, count, meter)

    @cython.locals(a=int, x=int, y=int, z=int, edge=Py_ssize_t, b=int, across=int)
    cdef void _expand(self, Py_ssize_t at) noexcept

    @cython.locals(old=cython.int[::1], count=Py_ssize_t, at=Py_ssize_t)
    cdef void _make_room(self, wanted, meter)

    @cython.locals(mask=cython.longlong, slot=Py_ssize_t, at=Py_ssize_t)
    cdef inline Py_ssize_t _slot(self, long long a, long long x, long long y, long long z) noexcept

    @cython.locals(slot=Py_ssize_t, at=Py_ssize_t)
    cdef void _add(self, long long a, long long x, long long y, long long z) noexcept
