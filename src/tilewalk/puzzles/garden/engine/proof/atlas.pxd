import cython

cdef long long _ROW

@cython.final
cdef class Pattern:
    cdef readonly int[::1] values

@cython.final
cdef class State:
    cdef readonly int pattern
    cdef readonly long long base

@cython.final
cdef class Atlas:
    cdef readonly int[::1] pattern
    cdef readonly long long[::1] base
    cdef readonly Py_ssize_t slots
    cdef dict _blocks
    cdef long long _last_key
    cdef Py_ssize_t _last_block

    @cython.locals(key=cython.longlong)
    cpdef Py_ssize_t find(self, long long row, long long col) except -1

    cpdef Py_ssize_t make(self, long long row, long long col) except -1

    @cython.locals(pattern=cython.int[::1], base=cython.longlong[::1])
    cdef void _enlarge(self)
