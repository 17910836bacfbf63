import cython

@cython.final
cdef class Digraph:
    cdef readonly Py_ssize_t size, edges
    cdef int[::1] _tails, _heads, _slots
    cdef long long[::1] _potential, _weights
    cdef list _sums

    @cython.locals(parent=cython.int[::1])
    cpdef list find_negative_cycles(self, weighing)

    @cython.locals(n=Py_ssize_t, edge=Py_ssize_t, cost=cython.longlong, improved=cython.bint)
    cdef bint _relax(self, int[::1] parent, bint forwards) noexcept

    @cython.locals(visitor=cython.int[::1], first=int, at=int)
    cdef list _closed(self, int[::1] parent)

    @cython.locals(tight=cython.int[::1], label=cython.int[::1], edge=Py_ssize_t,
                   cost=cython.longlong)
    cpdef list tight_components(self, weighing)

    @cython.locals(following=cython.int[::1], label=cython.int[::1], low=cython.int[::1],
                   place=cython.int[::1], waiting=cython.int[::1], path=cython.int[::1],
                   size=int, count=int, root=int, depth=int, at=int, edge=int)
    cdef int[::1] _strong_labels(self, int[::1] allowed)

    @cython.locals(edge=Py_ssize_t)
    cdef Digraph _part(self, list edges)

    @cython.locals(edge=Py_ssize_t)
    cpdef set spanning_cycles(self)
