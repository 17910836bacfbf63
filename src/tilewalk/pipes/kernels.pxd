import cython

cdef bytes _TURNS

@cython.locals(tiles=cython.p_const_uchar, turns=cython.p_const_uchar, moves=cython.longlong[::1],
               falls=cython.longlong[::1], leaps=cython.longlong[::1], size=Py_ssize_t,
               room=Py_ssize_t, stuck=Py_ssize_t, steps=Py_ssize_t, way=Py_ssize_t,
               move=Py_ssize_t, shoelace=cython.longlong)
cpdef tuple follow(bytes cells, Py_ssize_t stride, Py_ssize_t at, Py_ssize_t heading,
                   int[::1] trail)
