import cython

from tilewalk.puzzles.maps.flood cimport Flood

@cython.final
cdef class GardenPatch:
    cdef readonly Flood grid
    cdef readonly list offsets
    cdef readonly Py_ssize_t start, gates, rank, size
    cdef readonly int[::1] plots, gate_at, near, far, bounds

    @cython.locals(plots=cython.p_const_uchar, stride=Py_ssize_t, way=Py_ssize_t, leap=Py_ssize_t,
                   k=Py_ssize_t, plot=Py_ssize_t, piece=Py_ssize_t, other=Py_ssize_t,
                   bundles=dict, bundle=list)
    cdef dict _bundle_seams(self, Py_ssize_t rows, Py_ssize_t cols, int[::1] label)

    @cython.locals(order=cython.int[::1], i=Py_ssize_t)
    cdef Py_ssize_t _piece(self, Py_ssize_t plot, int[::1] label)

    @cython.locals(links=Py_ssize_t, gates=Py_ssize_t, link=Py_ssize_t, plot=Py_ssize_t,
                   here=Py_ssize_t, there=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t,
                   seeds=cython.int[::1], near=cython.int[::1], far=cython.int[::1], plots=list)
    cdef void _number_gates(self, dict sides, int[::1] gate_at)

    @cython.locals(unseen=cython.p_uchar, distance=cython.int[::1], values=cython.int[::1],
                   gate=Py_ssize_t)
    cpdef tuple flood(self, times, bint from_start)

    @cython.locals(grid=Flood, pairs=cython.int[::1], end=Py_ssize_t, before=cython.int,
                   count=cython.int, level=Py_ssize_t)
    cpdef changes(self)

    @cython.locals(plots=Py_ssize_t, node_at=cython.int[::1], ways=cython.int[::1], n=Py_ssize_t,
                   plot=Py_ssize_t, before=Py_ssize_t, length=Py_ssize_t, node=Py_ssize_t,
                   side=Py_ssize_t, nodes=list)
    cpdef contracted(self)

    @cython.locals(grid=Flood, count=Py_ssize_t, k=Py_ssize_t, beside=Py_ssize_t)
    cdef Py_ssize_t _ways(self, Py_ssize_t plot, int[::1] ways)
