import cython

ctypedef fused Column:
    long long[::1]
    list

ctypedef fused Whole:
    long long
    object

cdef double _ROOM

@cython.final
cdef class Outline:
    cdef long long[::1] x, y
    cdef int[::1] order
    cdef readonly int[::1] entry
    cdef readonly Py_ssize_t count
    cdef bint is_compressed
    cdef double _reach
    cdef tuple _exact

    @cython.locals(x=cython.longlong[::1], y=cython.longlong[::1], entry=cython.int[::1],
                   given=Py_ssize_t, count=Py_ssize_t, at=Py_ssize_t, reach=cython.longlong)
    cdef void _keep(self, object xs, object ys)

    @cython.locals(k=Py_ssize_t)
    cpdef tuple exact(self)

    cdef bint is_narrow(self, Py_ssize_t terms) noexcept

    @cython.locals(narrow_zero=cython.longlong, wide_zero=object, xs=list, ys=list)
    cpdef tuple measure(self)

    @cython.locals(x=cython.longlong[::1], y=cython.longlong[::1], side=Py_ssize_t, end=Py_ssize_t)
    cpdef Py_ssize_t slanted(self)

    @cython.locals(x=cython.longlong[::1], y=cython.longlong[::1], order=cython.int[::1],
                   column=cython.int[::1], upright=cython.int[::1], tree=cython.int[::1],
                   count=Py_ssize_t, columns=Py_ssize_t, k=Py_ssize_t, here=Py_ssize_t,
                   before=Py_ssize_t, after=Py_ssize_t, at=Py_ssize_t, following=Py_ssize_t,
                   ups=cython.int, downs=cython.int, side=Py_ssize_t,
                   end=Py_ssize_t)
    cpdef tuple meeting(self)

@cython.locals(total=cython.int)
cdef int _open_between(int[::1] tree, Py_ssize_t left, Py_ssize_t right) noexcept

@cython.locals(count=Py_ssize_t, k=Py_ssize_t, digit=Py_ssize_t, least=cython.longlong,
               most=cython.longlong, shift=cython.int, other=cython.int[::1],
               starts=cython.int[::1])
cdef int[::1] _sorted(int[::1] order, long long[::1] keys)

@cython.locals(length=Whole, area=Whole, k=Py_ssize_t, before=Py_ssize_t)
cdef tuple _measure(Column xs, Column ys, Py_ssize_t count, Whole zero)
