import cython

@cython.locals(size=Py_ssize_t, a=Py_ssize_t, edge=Py_ssize_t, first=cython.int[::1],
               slots=cython.int[::1], values=cython.double[::1], right_side=cython.double[::1])
cpdef barycentric(edges, shifts, meter)

@cython.locals(size=Py_ssize_t, a=Py_ssize_t, edge=Py_ssize_t, iteration=Py_ssize_t,
               first=cython.int[::1], ends=cython.int[::1], solution=cython.double[::1],
               residual=cython.double[::1], direction=cython.double[::1], applied=cython.double[::1],
               error=double, last=double, curvature=double, total=double)
cpdef solve_laplacian(edges, right_side, meter)
