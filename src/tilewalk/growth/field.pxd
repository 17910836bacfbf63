import cython

from tilewalk.growth.atlas cimport Atlas, Pattern, State
from tilewalk.growth.cones cimport Region, wide
from tilewalk.growth.heap cimport Heap

cdef wide _FAR, _WORK, _ROW, _HALF, _MOST_OUTCOMES
cdef int _UNREACHED

@cython.final
cdef class Field:
    cdef object _patch, _meter, _buffer
    cdef Py_ssize_t _gates, _sides, _width, _kept, _flooded, _last_region
    cdef wide _work, _relaxed
    cdef int[::1] _near, _far, _bounds, _values, _offers
    cdef long long[::1] _offsets, _around, _outcomes
    cdef readonly Atlas atlas
    cdef readonly list patterns
    cdef list _rows
    cdef dict _numbers
    cdef Heap _heap, _outside

    @cython.locals(due=wide, place=wide, row=wide, col=wide)
    cpdef void settle(self, list regions)

    @cython.locals(atlas=Atlas, top=wide, bottom=wide, left=wide, right=wide, row=wide, col=wide,
                   here=Py_ssize_t, there=Py_ssize_t)
    cpdef bint repeats(self, Region region, wide down, wide across, wide steps)

    @cython.locals(region=Region, _=Py_ssize_t)
    cdef bint _within(self, list regions, wide row, wide col)

    @cython.locals(atlas=Atlas, level=wide, side=Py_ssize_t, slot=Py_ssize_t, at=Py_ssize_t,
                   down=wide, across=wide, place=wide)
    cdef void _relax(self, wide row, wide col)

    @cython.locals(mixed=wide, n=Py_ssize_t, at=Py_ssize_t, known=cython.bint)
    cdef Py_ssize_t _outcome(self, bint origin)

    @cython.locals(own=Py_ssize_t, base=wide, pattern=Pattern, gate=Py_ssize_t, least=cython.int,
                   side=Py_ssize_t)
    cdef void _improve(self, Py_ssize_t at, bint origin)

    @cython.locals(least=wide, side=Py_ssize_t, theirs=Pattern, link=Py_ssize_t)
    cdef wide _least_offer(self)

    @cython.locals(end=Py_ssize_t, side=Py_ssize_t, theirs=Pattern, rise=wide, link=Py_ssize_t,
                   offer=wide)
    cdef Py_ssize_t _useful_offers(self, wide base)

    @cython.locals(taken=cython.bint, best=Py_ssize_t, n=Py_ssize_t, kept=Py_ssize_t,
                   gate=cython.int, offer=cython.int)
    cdef bint _take(self, Py_ssize_t end)

    @cython.locals(reached=cython.bint, theirs=Pattern, due=wide, link=Py_ssize_t, offer=wide)
    cdef wide _due(self, Py_ssize_t side, wide base)

    @cython.locals(row=Pattern)
    cdef Pattern _row(self, Py_ssize_t gate)

    cdef Py_ssize_t _number(self, bytes values)

    @cython.locals(gate=Py_ssize_t)
    cdef void _lower(self, Pattern row, int offer) noexcept
