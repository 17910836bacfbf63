import cython

ctypedef unsigned long long word_t

cdef long long _ROW, _HALF, _END
cdef word_t _PAIRS, _NIBBLES, _BYTES, _LOW_ROWS, _WEST_COLUMN, _EAST_COLUMN

@cython.locals(tiles=cython.p_const_uchar, height=Py_ssize_t, width=Py_ssize_t, row=Py_ssize_t,
               first=Py_ssize_t, col=Py_ssize_t, block=Py_ssize_t, remaining=Py_ssize_t,
               bit=Py_ssize_t, byte=word_t)
cpdef void pack(bytes cells, Py_ssize_t stride, Py_ssize_t top, Py_ssize_t left, Py_ssize_t rows,
                Py_ssize_t cols, word_t[::1] blocks, Py_ssize_t across)

cdef word_t _ones(word_t word) noexcept

@cython.final
cdef class Front:
    cdef word_t[::1] _blocks, _bits
    cdef long long[::1] _keys
    cdef long long _across, _down
    cdef readonly long long room, size, steps, even, odd

    cpdef bint cramped(self)

    @cython.locals(keys=cython.longlong[::1], bits=cython.ulonglong[::1], third=Py_ssize_t,
                   i=Py_ssize_t)
    cpdef void enlarge(self)

    cpdef void advance(self, long long goal, long long work)

    @cython.locals(keys=cython.longlong[::1], bits=cython.ulonglong[::1], above=Py_ssize_t,
                   left=Py_ssize_t, here=Py_ssize_t, right=Py_ssize_t, below=Py_ssize_t,
                   first=Py_ssize_t, out=Py_ssize_t, before=Py_ssize_t, plots=cython.longlong,
                   key=cython.longlong, row=cython.longlong, col=cython.longlong, word=word_t,
                   own=word_t)
    cdef void _step(self)
