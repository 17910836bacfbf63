import cython

from tilewalk.growth.plane.atlas cimport Atlas, Pattern, State
from tilewalk.growth.plane.cones cimport Region, wide
from tilewalk.growth.gates.heap cimport Heap
from tilewalk.growth.plane.patterns cimport PatternStore

cdef wide _FAR, _WORK, _ROW, _HALF, _MOST_OUTCOMES
cdef int _UNREACHED

@cython.final
cdef class Area:
    cdef Region _region
    cdef wide _top, _bottom, _left, _right

    @cython.locals(boxed=cython.bint)
    cdef bint holds(self, wide row, wide col) noexcept

@cython.final
cdef class Field:
    cdef object _patch, _meter
    cdef Py_ssize_t _gates, _sides, _width, _kept, _flooded, _last_region, _crowded
    cdef wide _work, _relaxed
    cdef int[::1] _near, _far, _bounds, _values, _offers
    cdef long long[::1] _offsets, _around, _outcomes, _due
    cdef readonly Atlas atlas
    cdef PatternStore _store
    cdef list _rows
    cdef Heap _heap, _outside

    @cython.locals(due=wide, place=wide, row=wide, col=wide, slot=Py_ssize_t)
    cpdef void settle(self, list regions)

    @cython.locals(slot=Py_ssize_t)
    cdef void _queue(self, wide row, wide col, wide due)

    cdef void _sweep(self)

    @cython.locals(atlas=Atlas, top=wide, bottom=wide, left=wide, right=wide, row=wide, col=wide,
                   here=Py_ssize_t, there=Py_ssize_t)
    cpdef bint repeats(self, Region region, wide down, wide across, wide steps)

    @cython.locals(region=Area, _=Py_ssize_t)
    cdef bint _within(self, list regions, wide row, wide col)

    @cython.locals(atlas=Atlas, level=wide, side=Py_ssize_t, slot=Py_ssize_t, at=Py_ssize_t,
                   down=wide, across=wide)
    cdef void _relax(self, wide row, wide col)

    @cython.locals(mixed=wide, n=Py_ssize_t, at=Py_ssize_t, known=cython.bint)
    cdef Py_ssize_t _outcome(self, bint origin)

    @cython.locals(own=Py_ssize_t, base=wide, gate=Py_ssize_t, least=cython.int,
                   side=Py_ssize_t)
    cdef void _improve(self, Py_ssize_t at, bint origin)

    @cython.locals(least=wide, side=Py_ssize_t, theirs=Py_ssize_t, link=Py_ssize_t)
    cdef wide _least_offer(self)

    @cython.locals(end=Py_ssize_t, side=Py_ssize_t, theirs=Py_ssize_t, rise=wide, link=Py_ssize_t,
                   offer=wide)
    cdef Py_ssize_t _useful_offers(self, wide base)

    @cython.locals(taken=cython.bint, best=Py_ssize_t, n=Py_ssize_t, kept=Py_ssize_t,
                   gate=cython.int, offer=cython.int)
    cdef bint _take(self, Py_ssize_t end)

    @cython.locals(reached=cython.bint, theirs=Py_ssize_t, due=wide, link=Py_ssize_t, offer=wide)
    cdef wide _next_due(self, Py_ssize_t side, wide base)

    @cython.locals(row=Pattern)
    cdef Pattern _row(self, Py_ssize_t gate)

    @cython.locals(first=Py_ssize_t, gate=Py_ssize_t)
    cdef Py_ssize_t _keep(self)

    @cython.locals(gate=Py_ssize_t)
    cdef void _lower(self, Pattern row, int offer) noexcept
