import cython

from tilewalk.growth.gates.heap cimport Heap

@cython.final
cdef class Search:
    cdef Py_ssize_t _size, _cells, _slots, _filled
    cdef int[::1] _first, _ends, _slot_of, _bounds, _links, _ahead
    cdef Heap _later

    @cython.locals(slots=Py_ssize_t, links=Py_ssize_t, link=Py_ssize_t, at=Py_ssize_t)
    cdef void _turn_round(self, int[::1] rows, int[::1] backwards)

    @cython.locals(numbers=cython.int[::1], front=cython.int[::1], distance=int, done=Py_ssize_t,
                   count=Py_ssize_t, state=cython.longlong, _=cython.longlong)
    cpdef distances(self, Py_ssize_t start, meter)

    cdef void _make_room(self, Py_ssize_t more)

    @cython.locals(size=Py_ssize_t, at=Py_ssize_t, cell=Py_ssize_t, a=Py_ssize_t, b=Py_ssize_t,
                   edge=Py_ssize_t, slot=Py_ssize_t, way=Py_ssize_t, link=Py_ssize_t,
                   other=Py_ssize_t, rise=int)
    cdef void _spread(self, int[::1] front, Py_ssize_t count, int distance, int[::1] numbers)

    cdef inline int _reach(self, Py_ssize_t cell, Py_ssize_t vertex) except -1
