import cython

@cython.final
cdef class Heap:
    cdef long long[::1] _pairs
    cdef readonly Py_ssize_t size

    @cython.locals(at=Py_ssize_t)
    cpdef void push(self, long long key, long long item)

    cpdef long long least(self) noexcept

    @cython.locals(key=cython.longlong, item=cython.longlong, at=Py_ssize_t, child=Py_ssize_t)
    cpdef (long long, long long) pop(self) noexcept

    cdef void _move(self, Py_ssize_t source, Py_ssize_t target) noexcept
