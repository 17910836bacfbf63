import cython

from tilewalk.core.heap cimport Heap

cdef long long _FAR

@cython.final
cdef class GraphPatch:
    cdef public Py_ssize_t start
    cdef readonly Py_ssize_t gates, rank, size
    cdef readonly object offsets, near, far, bounds
    cdef int[::1] _edges, _first, _next, _source
    cdef long long[::1] _cost
    cdef Heap _heap

    @cython.locals(end=Py_ssize_t, node=Py_ssize_t)
    cdef void _chain(self)

    @cython.locals(node=Py_ssize_t)
    cdef void _begin(self)

    cdef void _seed(self, Py_ssize_t node, long long cost, int source)

    @cython.locals(cost=cython.longlong, node=cython.longlong, end=Py_ssize_t, edge=Py_ssize_t,
                   other=Py_ssize_t)
    cdef void _dijkstra(self)

    @cython.locals(seeds=cython.int[::1], values=cython.int[::1], entries=bytearray, gate=Py_ssize_t)
    cpdef tuple flood(self, times, bint from_start)

    @cython.locals(pairs=cython.int[::1], end=Py_ssize_t, node=Py_ssize_t, edge=Py_ssize_t,
                   one=cython.longlong, other=cython.longlong, inner=cython.longlong,
                   nearer=cython.longlong)
    cpdef changes(self)

cdef Py_ssize_t _run(int[::1] pairs, Py_ssize_t end, long long first, long long length) noexcept
