import cython

from tilewalk.core.heap cimport Heap
from tilewalk.puzzles.garden.engine.proof.atlas cimport Atlas, State
from tilewalk.puzzles.garden.engine.proof.cones cimport PlaneCones, Region, wide
from tilewalk.puzzles.garden.engine.guess.outcomes cimport Outcomes

cdef wide _FAR, _NEVER

@cython.final
cdef class Field:
    cdef object _meter, _each
    cdef PlaneCones _fan
    cdef Outcomes _outcomes
    cdef readonly Atlas atlas
    cdef Heap _heap
    cdef Py_ssize_t _sides
    cdef wide _down, _slant, _across
    cdef int[::1] _slot, _first, _next
    cdef long long[::1] _offsets, _rise, _due

    @cython.locals(left=wide, right=wide)
    cdef (wide, wide) _columns(self, Region region, wide row)

    @cython.locals(top=wide, bottom=wide, right=wide, row=wide, col=wide, done=wide,
                   slot=Py_ssize_t, side=Py_ssize_t, way=Py_ssize_t)
    cdef void _visit(self, Region region, bint linking)

    @cython.locals(rise=wide)
    cdef (Py_ssize_t, wide) _neighbour(self, wide row, wide col, Py_ssize_t side)

    @cython.locals(atlas=Atlas, outcomes=Outcomes, sides=Py_ssize_t, origin=Py_ssize_t,
                   way=Py_ssize_t, due=wide, slot=wide, side=Py_ssize_t)
    cdef void _search(self)

    @cython.locals(way=Py_ssize_t)
    cdef int _wake_folded(self, Py_ssize_t slot) except -1

    cdef void _note(self, Py_ssize_t side, Py_ssize_t slot, wide rise) noexcept

    cdef int _queue(self, Py_ssize_t slot, wide due) except -1

    @cython.locals(outcomes=Outcomes, top=wide, bottom=wide, right=wide, row=wide, col=wide,
                   side=Py_ssize_t, slot=Py_ssize_t, rise=wide, reached=cython.bint)
    cpdef bint agrees(self, Region region)

    @cython.locals(atlas=Atlas, top=wide, bottom=wide, right=wide, row=wide, col=wide,
                   here=Py_ssize_t, there=Py_ssize_t)
    cpdef bint repeats(self, Region region, wide down, wide across, wide steps)
