import cython

@cython.final
cdef class Flood:
    cdef readonly Py_ssize_t stride, levels
    cdef readonly bytes plots
    cdef readonly bytearray unseen, wraps
    cdef readonly int[::1] leaps, distance, order, counts
    cdef int[::1] _due

    @cython.locals(unseen=cython.p_uchar, wraps=cython.p_uchar, distance=cython.int[::1],
                   order=cython.int[::1], due=cython.int[::1], chain=cython.int[::1],
                   stride=Py_ssize_t, size=Py_ssize_t, i=Py_ssize_t, k=Py_ssize_t, head=Py_ssize_t,
                   tail=Py_ssize_t, end=Py_ssize_t, level=Py_ssize_t, plot=Py_ssize_t,
                   north=Py_ssize_t, west=Py_ssize_t, east=Py_ssize_t, south=Py_ssize_t)
    cpdef Py_ssize_t run(self, const int[::1] seeds, const int[::1] times, unsigned char* needed)
