import cython

cdef bytes _TURNS
cdef unsigned char _STUCK

@cython.locals(tiles=cython.p_const_uchar, turns=cython.p_const_uchar, moves=cython.longlong[::1],
               steps=Py_ssize_t)
cpdef tuple follow(bytes cells, Py_ssize_t stride, Py_ssize_t at, Py_ssize_t heading,
                   int[::1] trail)

@cython.locals(tiles=cython.p_const_uchar, turns=cython.p_const_uchar, moves=cython.longlong[::1],
               falls=cython.longlong[::1], size=Py_ssize_t, here=Py_ssize_t, there=Py_ssize_t,
               steps=Py_ssize_t, shoelace=cython.longlong)
cpdef tuple meet(bytes cells, Py_ssize_t stride, Py_ssize_t start, Py_ssize_t one, Py_ssize_t other)
