import cython

cdef int _CUT_OFF

@cython.final
cdef class Digraph:
    cdef readonly Py_ssize_t size, edges
    cdef int[::1] _tails, _heads, _slots, _first, _parent, _depth, _after, _before
    cdef long long[::1] _potential, _weights
    cdef list _sums

    @cython.locals(edge=Py_ssize_t)
    cdef void _index_edges(self) noexcept

    @cython.locals(queue=cython.int[::1], queued=cython.int[::1], size=Py_ssize_t, a=int, b=int,
                   edge=int, done=cython.longlong, count=cython.longlong, cost=cython.longlong)
    cpdef find_negative_cycle(self, covector)

    @cython.locals(top=int, at=int)
    cdef bint _move_under(self, int a, int b) noexcept

    @cython.locals(at=int)
    cdef _sum_round(self, int start)

    @cython.locals(tight=cython.int[::1], label=cython.int[::1], edge=Py_ssize_t,
                   cost=cython.longlong)
    cpdef list tight_components(self, covector)

    @cython.locals(following=cython.int[::1], label=cython.int[::1], low=cython.int[::1],
                   stack_index=cython.int[::1], waiting=cython.int[::1], path=cython.int[::1],
                   size=int, count=int, root=int, depth=int, at=int, edge=int)
    cdef int[::1] _strong_labels(self, int[::1] allowed)

    @cython.locals(edge=Py_ssize_t)
    cdef Digraph _subgraph(self, list edges)

    @cython.locals(sums=cython.longlong[::1], totals=cython.longlong[::1], gap=cython.longlong[::1],
                   seen=cython.int[::1], width=Py_ssize_t, a=Py_ssize_t, b=Py_ssize_t,
                   edge=Py_ssize_t, k=Py_ssize_t, total=cython.longlong, differs=cython.bint)
    cpdef set spanning_cycles(self)
