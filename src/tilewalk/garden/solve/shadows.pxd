import cython

cdef unsigned char _LIT, _SHADOW, _LATER, _FOUND

@cython.final
cdef class Shadows:
    cdef int _rows, _cols
    cdef int _stride
    cdef Py_ssize_t _rocks, _used
    cdef unsigned char[::1] _state
    cdef int[::1] _dark, _waiting
    cdef long long[::1] _counts

    @cython.locals(tiles=cython.p_const_uchar, state=cython.uchar[::1], dark=cython.int[::1],
                   end=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t _list_rocks(self, bytes cells)

    @cython.locals(south=cython.int, east=cython.int, down=cython.int[::1], across=cython.int[::1],
                   sums=cython.longlong[::1], at=Py_ssize_t)
    cpdef sums(self, int row, int col, bint tiled)

    @cython.locals(top=Py_ssize_t, bottom=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t,
                   distance=Py_ssize_t, ways=Py_ssize_t)
    cdef void _add_all(self, int[::1] down, int[::1] across)

    @cython.locals(shadows=Py_ssize_t, state=cython.uchar[::1], waiting=cython.int[::1],
                   now=Py_ssize_t, later=Py_ssize_t, n=Py_ssize_t, at=cython.int, row=cython.int,
                   delay=Py_ssize_t)
    cdef void _correct(self, int[::1] down, int[::1] across, Py_ssize_t south, Py_ssize_t east)

    @cython.locals(state=cython.uchar[::1], dark=cython.int[::1], counts=cython.longlong[::1],
                   end=Py_ssize_t, n=Py_ssize_t, at=cython.int, row=cython.int, stride=cython.int,
                   shaded=cython.int)
    cdef Py_ssize_t _cast(self, int[::1] down, int[::1] across, Py_ssize_t south, Py_ssize_t east)

    cdef Py_ssize_t _find(self, Py_ssize_t at, Py_ssize_t end) noexcept

    cdef Py_ssize_t _defer(self, Py_ssize_t at, Py_ssize_t end) noexcept

    cdef void _count(self, Py_ssize_t distance, long long plots)

@cython.locals(offsets=cython.int[::1], line=cython.int, offset=cython.int)
cdef int[::1] _offsets(int side, int start, int way, bint tiled)

@cython.locals(least=Py_ssize_t, most=Py_ssize_t, line=Py_ssize_t)
cdef (Py_ssize_t, Py_ssize_t) _run(int[::1] offsets)
