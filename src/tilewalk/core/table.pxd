import cython

cdef unsigned long long _MIX, _WORD

@cython.locals(word=cython.ulonglong)
cpdef long long mixed(long long key, long long number) noexcept

@cython.final
cdef class Table:
    cdef long long[::1] _pairs
    cdef readonly Py_ssize_t count

    cpdef long long get(self, long long key) noexcept

    @cython.locals(old=cython.longlong[::1], at=Py_ssize_t)
    cpdef void add(self, long long key, long long number)

    @cython.locals(mask=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t _place(self, long long key) noexcept
