import cython

@cython.locals(i=Py_ssize_t, least=cython.int)
cpdef int manhattan(int[::1] values, int[::1] plots, int stride, int row, int col, bint shift)

@cython.locals(i=Py_ssize_t)
cpdef void add_at(long long[::1] totals, Py_ssize_t first, const int[::1] counts)

@cython.locals(i=Py_ssize_t)
cpdef void accumulate_by_parity(long long[::1] totals)
