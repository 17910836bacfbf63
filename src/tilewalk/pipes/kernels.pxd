import cython

cdef bytes _TURNS, _MARKS

@cython.locals(tiles=cython.p_const_uchar, turns=cython.p_const_uchar,
               mark_of=cython.p_const_uchar, moves=cython.longlong[::1], size=Py_ssize_t,
               room=Py_ssize_t, stuck=Py_ssize_t, steps=Py_ssize_t, tile=Py_ssize_t,
               turn=Py_ssize_t)
cpdef tuple follow(bytes cells, Py_ssize_t stride, Py_ssize_t at, Py_ssize_t heading,
                   unsigned char* marks, int[::1] trail)

@cython.locals(mark=cython.p_uchar, found=cython.p_uchar, record=cython.bint, odd=Py_ssize_t,
               count=Py_ssize_t, within=Py_ssize_t, at=Py_ssize_t)
cpdef Py_ssize_t cast_rays(bytearray marks, bytearray inside)
