import cython

cdef long long _FAR, _ROW, _WORK

@cython.final
cdef class Pattern:
    cdef Py_ssize_t number
    cdef int[::1] values

@cython.final
@cython.no_gc
cdef class Copy:
    cdef long long row, col, base, due
    cdef Pattern pattern

@cython.final
cdef class Field:
    cdef object _patch, _meter, _seeds
    cdef Py_ssize_t _gates, _size
    cdef long long _work
    cdef int[::1] _near, _far, _bounds, _pairs
    cdef long long[::1] _offsets, _best
    cdef readonly list patterns
    cdef dict _by_values, _by_seeds, _copies
    cdef list _heap, _outside

    @cython.locals(found=Copy)
    cpdef state(self, copy)

    @cython.locals(copy=Copy, entry=tuple)
    cpdef void settle(self, long long[::1] region)

    @cython.locals(pairs=cython.int[::1], end=Py_ssize_t, gate=Py_ssize_t, way=Py_ssize_t,
                   other=Py_ssize_t)
    cdef int[::1] _adjacent_gates(self, int[::1] plots, int[::1] gate_at, Py_ssize_t stride)

    cdef long long _key(self, Copy copy, Py_ssize_t side)

    @cython.locals(best=cython.longlong[::1], pattern=Pattern, other=Copy, values=cython.int[::1],
                   seeds=cython.int[::1], gate=Py_ssize_t, beside=Py_ssize_t, side=Py_ssize_t,
                   link=Py_ssize_t, pair=Py_ssize_t, base=cython.longlong, origin=cython.bint)
    cdef void _relax(self, Copy copy)

    cdef Pattern _intern(self, values)

    @cython.locals(values=cython.int[::1], other=Copy, pattern=Pattern, side=Py_ssize_t,
                   link=Py_ssize_t, due=cython.longlong, offer=cython.longlong)
    cdef void _offer(self, Copy copy)

@cython.locals(i=Py_ssize_t, along=cython.longlong, aside=cython.longlong)
cdef bint _within(long long[::1] region, long long row, long long col)
