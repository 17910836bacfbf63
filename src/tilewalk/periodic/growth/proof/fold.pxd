import cython

from tilewalk.core.table cimport Table

cdef long long _PARTS
cdef int _COUNT, _CORE, _ROWS

@cython.final
cdef class Fold:
    cdef object _fan, _meter
    cdef readonly object base
    cdef readonly Py_ssize_t slots, cells, count
    cdef readonly int[::1] rows, causes, kinds
    cdef readonly long long[::1] keys
    cdef Py_ssize_t _rank
    cdef Table _numbers
    cdef long long _rise, _listed, _done
    cdef int[::1] _beyond, _next
    cdef long long[::1] _volumes, _duals, _rays, _ray_keys, _steps, _thresholds, _margins
    cdef long long[::1] _moves, _move_keys, _powers, _cell, _along, _there, _changes, _least, _counts

    @cython.locals(rank=Py_ssize_t, cone=Py_ssize_t, sides=cython.longlong[::1], k=Py_ssize_t,
                   i=Py_ssize_t, at=Py_ssize_t, volume=cython.longlong, remainder=cython.longlong,
                   rest=cython.longlong, total=cython.longlong, end=cython.longlong,
                   _=cython.longlong, slot=Py_ssize_t)
    cdef void _each_cone(self, int task)

    @cython.locals(k=Py_ssize_t)
    cdef void _step(self, Py_ssize_t at, long long count) noexcept

    @cython.locals(i=Py_ssize_t, whole=cython.longlong)
    cdef void _advance(self, Py_ssize_t cone) noexcept

    @cython.locals(rank=Py_ssize_t, outside=Py_ssize_t, i=Py_ssize_t, k=Py_ssize_t,
                   total=cython.longlong, dual=cython.longlong)
    cdef Py_ssize_t _locate(self, Py_ssize_t cone, Py_ssize_t slot) noexcept

    @cython.locals(k=Py_ssize_t, key=cython.longlong)
    cdef long long _key(self) noexcept

    @cython.locals(key=cython.longlong)
    cdef void _add_to_core(self, Py_ssize_t cone)

    @cython.locals(found=int, i=Py_ssize_t, at=Py_ssize_t, more=cython.longlong)
    cdef int _rays_past(self, Py_ssize_t cone, bint near) noexcept

    @cython.locals(tries=Py_ssize_t, cones=Py_ssize_t, outside=Py_ssize_t, i=Py_ssize_t,
                   at=Py_ssize_t, whole=cython.longlong, past=cython.longlong, rank=Py_ssize_t,
                   there=cython.longlong, back=cython.longlong, rise=cython.longlong)
    cdef inline int _folded(self, Py_ssize_t cone, Py_ssize_t slot, long long key) noexcept

    @cython.locals(key=cython.longlong, rise=cython.longlong, width=Py_ssize_t, own=Py_ssize_t,
                   row=Py_ssize_t, slot=Py_ssize_t, other=Py_ssize_t, k=Py_ssize_t)
    cdef void _add_row(self, Py_ssize_t cone)
