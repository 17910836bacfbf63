import cython

cdef Py_ssize_t _DIGITS
cdef bytes _HEX, _WAYS

@cython.locals(chars=cython.p_const_uchar, xs=cython.longlong[::1], ys=cython.longlong[::1],
               at=Py_ssize_t, entry=Py_ssize_t, first=Py_ssize_t, sign=cython.longlong,
               number=cython.longlong)
cpdef tuple scan_corners(bytes text, Py_ssize_t lines)

@cython.locals(chars=cython.p_const_uchar, hexes=cython.p_const_uchar, ways=cython.p_const_uchar,
               xs=cython.longlong[::1], ys=cython.longlong[::1], size=Py_ssize_t, at=Py_ssize_t,
               entry=Py_ssize_t, first=Py_ssize_t, k=Py_ssize_t, x=cython.longlong,
               y=cython.longlong, way=cython.longlong, length=cython.longlong,
               colour=cython.longlong, strangers=cython.int)
cpdef tuple scan_moves(bytes text, Py_ssize_t lines, bint by_colours)

@cython.locals(chars=cython.p_const_uchar, lines=cython.uint, at=Py_ssize_t)
cpdef Py_ssize_t count_lines(bytes text)
