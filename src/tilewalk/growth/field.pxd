import cython

from tilewalk.growth.atlas cimport Atlas, Pattern
from tilewalk.growth.cones cimport Region, wide

cdef wide _FAR, _WORK

@cython.final
cdef class Field:
    cdef object _patch, _meter, _seeds
    cdef Py_ssize_t _gates, _size
    cdef wide _work
    cdef int[::1] _near, _far, _bounds, _pairs
    cdef long long[::1] _offsets, _best
    cdef readonly Atlas atlas
    cdef readonly list patterns
    cdef dict _by_values, _by_seeds, _due
    cdef list _heap, _outside

    @cython.locals(entry=tuple, row=wide, col=wide, slot=Py_ssize_t)
    cpdef void settle(self, list regions)

    @cython.locals(atlas=Atlas, top=wide, bottom=wide, left=wide, right=wide, row=wide, col=wide,
                   here=Py_ssize_t, there=Py_ssize_t)
    cpdef bint repeats(self, Region region, wide down, wide across, wide steps)

    @cython.locals(atlas=Atlas, slot=Py_ssize_t, pattern=Pattern, other=Py_ssize_t, gate=Py_ssize_t,
                   side=Py_ssize_t, link=Py_ssize_t, offer=wide, base=wide, origin=cython.bint)
    cdef void _relax(self, wide row, wide col)

    @cython.locals(gate=Py_ssize_t, beside=Py_ssize_t, pair=Py_ssize_t, late=wide,
                   seeds=cython.int[::1])
    cdef int _flooded(self, wide base, bint origin)

    @cython.locals(atlas=Atlas, slot=Py_ssize_t, own=Pattern, theirs=Pattern, other=Py_ssize_t,
                   side=Py_ssize_t, link=Py_ssize_t, down=wide, across=wide, due=wide, offer=wide,
                   reached=cython.bint)
    cdef void _offer(self, wide row, wide col)

@cython.locals(region=Region)
cdef bint _within(list regions, wide row, wide col)
