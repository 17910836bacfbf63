import cython

from tilewalk.core.heap cimport Heap
from tilewalk.core.table cimport Table, mixed

ctypedef long long wide

cdef int _FAR
cdef unsigned long long _WORD

@cython.final
cdef class Patterns:
    cdef readonly Py_ssize_t size, count
    cdef readonly object store
    cdef int[::1] _first, _ends, _crossing, _firsts, _border, _draft, _queue, _values
    cdef unsigned long long[::1] _weights
    cdef long long[::1] around
    cdef Heap _seeds
    cdef Table _numbers

    cdef Py_ssize_t of_start(self, int start, meter) except -1

    @cython.locals(own=Py_ssize_t, theirs=Py_ssize_t, rise=wide, n=Py_ssize_t, a=Py_ssize_t, slot=Py_ssize_t,
                   value=wide, least=wide, key=wide, pattern=wide)
    cdef (wide, wide) improve(self, int start, meter)

    @cython.locals(n=Py_ssize_t, slot=cython.uint, own=Py_ssize_t, value=wide, theirs=Py_ssize_t,
                   rise=wide, bits=wide, one=wide)
    cdef wide gaining(self, wide pattern, wide change) noexcept

    @cython.locals(values=cython.int[::1], queue=cython.int[::1], first=cython.int[::1],
                   ends=cython.int[::1], done=Py_ssize_t, count=Py_ssize_t, edge=Py_ssize_t,
                   a=wide, b=int, value=wide, key=wide)
    cdef Py_ssize_t _flooded(self, int start, meter) except -1

    cdef int _remember(self, wide key, wide pattern) except -1

    @cython.locals(total=cython.ulonglong, n=Py_ssize_t, value=int)
    cdef wide _key(self, int start, wide least) noexcept
