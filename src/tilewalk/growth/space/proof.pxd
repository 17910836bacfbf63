import cython

cdef long long _NONE

@cython.locals(size=Py_ssize_t, width=Py_ssize_t, row=Py_ssize_t, own=Py_ssize_t, a=Py_ssize_t,
               edge=Py_ssize_t, at=Py_ssize_t, least=cython.longlong, number=cython.longlong,
               rows=cython.int[::1], first=cython.int[::1], ends=cython.int[::1],
               slots=cython.int[::1])
cpdef list failing_rows(cell, fold, Py_ssize_t start, int[::1] numbers, meter)
