import cython

cdef short _ROCK, _UNFOUND, _UNLISTED
cdef int _ABSENT

@cython.final
cdef class Shadows:
    cdef Py_ssize_t _rows, _cols, _stride, _south, _east
    cdef short[::1] _state
    cdef int[::1] _dark, _ends, _waiting, _down, _across
    cdef long long[::1] _counts

    @cython.locals(tiles=cython.p_const_uchar, state=cython.short[::1], dark=cython.int[::1],
                   end=Py_ssize_t, row=Py_ssize_t, at=Py_ssize_t)
    cdef void _list_rocks(self, bytes cells)

    @cython.locals(south=cython.int[::1], north=cython.int[::1], east=cython.int[::1],
                   west=cython.int[::1], quarter=cython.int, rocks=Py_ssize_t, used=Py_ssize_t,
                   sums=cython.longlong[::1], at=Py_ssize_t)
    cpdef sums(self, int row, int col, bint tiled)

    @cython.locals(top=Py_ssize_t, bottom=Py_ssize_t, left=Py_ssize_t, right=Py_ssize_t,
                   distance=Py_ssize_t, ways=Py_ssize_t, row=Py_ssize_t, n=Py_ssize_t)
    cdef void _add_plots(self, int[::1] down, int[::1] across)

    @cython.locals(end=Py_ssize_t, n=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t _keep_touching_rocks(self)

    @cython.locals(stride=cython.uint)
    cdef inline Py_ssize_t _distance(self, unsigned int at) noexcept

    @cython.locals(end=Py_ssize_t, behind=Py_ssize_t, n=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t _cast(self, Py_ssize_t rocks)

    @cython.locals(dark=cython.int, shaded=cython.int)
    cdef inline Py_ssize_t _shade(self, Py_ssize_t at, Py_ssize_t end) noexcept

    @cython.locals(done=Py_ssize_t, found=Py_ssize_t, due=Py_ssize_t, listed=Py_ssize_t,
                   n=Py_ssize_t, at=Py_ssize_t, delay=Py_ssize_t)
    cdef void _delay(self, Py_ssize_t first, Py_ssize_t end)

    @cython.locals(new=cython.int)
    cdef inline Py_ssize_t _find(self, Py_ssize_t at, Py_ssize_t end) noexcept

    @cython.locals(new=cython.int)
    cdef inline Py_ssize_t _list(self, Py_ssize_t at, Py_ssize_t end) noexcept

@cython.locals(offsets=cython.int[::1], line=cython.int, offset=cython.int)
cdef int[::1] _offsets(int side, int start, int way, bint tiled)

@cython.locals(least=Py_ssize_t, most=Py_ssize_t, line=Py_ssize_t)
cdef (Py_ssize_t, Py_ssize_t) _run(int[::1] offsets)
