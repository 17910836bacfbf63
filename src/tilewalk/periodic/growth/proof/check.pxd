import cython

from tilewalk.core.table cimport mixed

cdef long long _NONE
cdef unsigned long long _WORD

@cython.locals(row=Py_ssize_t, checker=_Checker, every=cython.int[::1],
               border=cython.int[::1], due=Py_ssize_t, patterns=cython.int[::1],
               is_checked=cython.uchar[::1])
cpdef list failing_rows(cell, fold, Py_ssize_t start, core, meter)

@cython.final
cdef class _Checker:
    cdef Py_ssize_t _size, _room
    cdef int[::1] _first, _ends, _slots, _rows, _values, _patterns
    cdef long long[::1] _bases, _around, _passed
    cdef unsigned long long[::1] _weights

    @cython.locals(first=Py_ssize_t, at=Py_ssize_t, other=Py_ssize_t, rise=cython.longlong)
    cdef void turn_to(self, Py_ssize_t row) noexcept

    @cython.locals(total=cython.ulonglong, width=Py_ssize_t, first=Py_ssize_t, at=Py_ssize_t,
                   is_known=cython.bint)
    cdef inline bint passes_on_the_border(self, int[::1] border) noexcept

    @cython.locals(n=Py_ssize_t, a=Py_ssize_t, edge=Py_ssize_t,
                   at=Py_ssize_t, least=cython.longlong, number=cython.longlong)
    cdef bint passes(self, int[::1] vertices, Py_ssize_t start) noexcept
