import cython

ctypedef long long wide

@cython.final
cdef class Cone:
    cdef readonly tuple u, w
    cdef readonly wide u_row, u_col, w_row, w_col, p, q, K, L, area
    cpdef wide along(self, wide row, wide col) noexcept
    cpdef wide aside(self, wide row, wide col) noexcept
    cpdef bint holds(self, wide row, wide col) noexcept

@cython.final
cdef class Region:
    cdef readonly Cone cone
    cdef readonly wide along_from, along_to, aside_from, aside_to

    @cython.locals(one=wide, two=wide, three=wide, four=wide, least=wide, most=wide)
    cpdef (wide, wide) rows(self)

    @cython.locals(along=wide, aside=wide, first=wide, end=wide, later=wide, sooner=wide)
    cpdef (wide, wide) columns(self, wide row)

cdef (wide, wide) _multiples(wide factor, wide low, wide high)

@cython.final
cdef class PlaneCones:
    cdef readonly list cones
    cdef Py_ssize_t _last

    @cython.locals(cone=Cone, turn=Py_ssize_t, along=wide, aside=wide, i=wide, j=wide)
    cpdef (wide, wide, wide) fold(self, wide row, wide col)
