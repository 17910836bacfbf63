import cython

from tilewalk.puzzles.garden.engine.proof.atlas cimport Atlas
from tilewalk.puzzles.garden.engine.proof.cones cimport Cone, PlaneCones, Region, wide
from tilewalk.puzzles.garden.engine.proof.check cimport Flooded

cdef wide _FAR

@cython.final
cdef class _Histogram:
    cdef Atlas _core
    cdef list _floods
    cdef long long[::1] _totals
    cdef readonly wide first, end

    @cython.locals(at=Py_ssize_t)
    cpdef close(self, totals)

    @cython.locals(top=wide, bottom=wide, left=wide, right=wide, row=wide, col=wide,
                   slot=Py_ssize_t, pattern=Py_ssize_t, flooded=Flooded)
    cpdef void visit(self, Region region, meter)

    @cython.locals(shift=Py_ssize_t, at=Py_ssize_t)
    cdef void _add(self, Flooded flooded, wide base)
