import cython

@cython.locals(total=cython.longlong, first=Py_ssize_t, size=Py_ssize_t, at=Py_ssize_t,
               tiles=cython.p_const_uchar)
cpdef long long weigh(bytes cells, Py_ssize_t width, const unsigned char* weights)
