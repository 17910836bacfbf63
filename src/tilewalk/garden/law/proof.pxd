import cython

from tilewalk.garden.law.patch cimport Patch

# Only the gate loop is given C types. All other arithmetic stays in Python integers.

cpdef det(tuple u, tuple w)

cdef void _require(bint condition, str otherwise)

@cython.final
cdef class Cone:
    cdef readonly tuple u, w
    cdef readonly object p, q, K, L, area
    cpdef bint holds(self, tuple t)
    cpdef tuple floors(self, tuple t)
    cpdef tuple moved(self, tuple t, i, j)

@cython.final
cdef class _Plane:
    cdef list _cones
    cdef dict _core, _known
    @cython.locals(cone=Cone)
    cpdef at(self, tuple t)

@cython.locals(near=cython.int[::1], far=cython.int[::1], bounds=cython.int[::1],
               theirs=cython.int[::1], rise=cython.longlong, gap=cython.longlong,
               side=Py_ssize_t, link=Py_ssize_t, unexplained=bytearray)
cdef void _check_links(Patch patch, int[::1] own, entries, list neighbours)
