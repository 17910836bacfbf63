import cython

cdef bytes _KINDS
cdef long long _WORD

@cython.locals(cell=cython.p_uchar, kinds=cython.p_const_uchar, ring=cython.longlong[::1],
               stack=cython.int[::1], top=Py_ssize_t, at=Py_ssize_t, turn=Py_ssize_t,
               around=Py_ssize_t, k=Py_ssize_t)
cpdef void grow(bytearray cells, Py_ssize_t stride, long long seed, long long thick,
                Py_ssize_t limit)
