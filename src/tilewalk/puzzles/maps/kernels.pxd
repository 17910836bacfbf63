import cython

@cython.locals(tiles=cython.p_const_uchar, a=cython.uchar, b=cython.uchar, c=cython.uchar,
               d=cython.uchar, e=cython.uchar, f=cython.uchar, g=cython.uchar, t=cython.uchar,
               strangers=cython.uint, at=Py_ssize_t)
cpdef bint is_clean(bytes cells, Py_ssize_t width, const unsigned char* others)
