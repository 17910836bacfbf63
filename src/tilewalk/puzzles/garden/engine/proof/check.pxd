import cython

from tilewalk.puzzles.garden.engine.proof.atlas cimport Atlas, Pattern
from tilewalk.puzzles.garden.engine.proof.cones cimport PlaneCones, Region, wide

cdef wide _SAFE, _WORK

cdef void _require(bint condition, str otherwise)

@cython.final
cdef class Flooded:
    cdef readonly int[::1] entries, changes
    cdef readonly long long[::1] checked
    cdef readonly wide end

@cython.locals(end=cython.int, at=Py_ssize_t)
cdef wide _farthest(int[::1] changes)

@cython.final
cdef class _Checker:
    cdef object _patch, _meter
    cdef list _patterns
    cdef readonly list floods
    cdef Atlas _core
    cdef PlaneCones _fan
    cdef int[::1] _near, _far, _bounds
    cdef long long[::1] _offsets, _explained, _around
    cdef Py_ssize_t _gates
    cdef wide _visit, _work, _held

    @cython.locals(top=wide, bottom=wide, left=wide, right=wide, row=wide, col=wide)
    cpdef void check_region(self, Region region, number)

    @cython.locals(pattern=cython.int, other=cython.int, base=wide, other_base=wide,
                   flooded=Flooded, at=Py_ssize_t, known=cython.bint)
    cpdef void check_patch(self, wide row, wide col)

    @cython.locals(theirs=Pattern, side=Py_ssize_t, rise=wide, link=Py_ssize_t, gate=Py_ssize_t,
                   gap=wide, entry=Py_ssize_t, explained=cython.bint)
    cdef void _check_links(self, Pattern own, Flooded flooded)

    @cython.locals(core_row=wide, core_col=wide, rise=wide, slot=Py_ssize_t)
    cdef (int, wide) _claimed(self, wide row, wide col)

    @cython.locals(pattern=Pattern)
    cdef Pattern _pattern(self, Py_ssize_t number)

    @cython.locals(key=Py_ssize_t, flooded=Flooded)
    cdef Flooded _flooded(self, int pattern, bint at_origin)

    @cython.locals(is_entry=bytearray, gate=Py_ssize_t)
    cdef Flooded _flood(self, Pattern pattern, bint at_origin)
