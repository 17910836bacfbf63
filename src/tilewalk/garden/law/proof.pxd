import cython

# Only the gate loop is given C types. All other arithmetic stays in Python integers.

cpdef det(u, w)

@cython.final
cdef class Cone:
    cdef readonly object u, w, p, q, K, L, area
    cpdef bint holds(self, t)
    cpdef tuple floors(self, t)
    cpdef tuple moved(self, t, i, j)

@cython.locals(near=cython.int[::1], far=cython.int[::1], bounds=cython.int[::1],
               theirs=cython.int[::1], rise=cython.longlong, gap=cython.longlong,
               side=Py_ssize_t, link=Py_ssize_t, unexplained=bytearray)
cdef void _check_links(patch, int[::1] own, entries, list neighbours)
