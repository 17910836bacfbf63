import cython

@cython.locals(size=Py_ssize_t, a=Py_ssize_t, edge=Py_ssize_t, first=cython.int[::1],
               slots=cython.int[::1], values=cython.double[::1], pulls=cython.double[::1])
cpdef balanced(edges, shifts, meter)

@cython.locals(size=Py_ssize_t, a=Py_ssize_t, edge=Py_ssize_t, turn=Py_ssize_t,
               first=cython.int[::1], ends=cython.int[::1], places=cython.double[::1],
               left=cython.double[::1], way=cython.double[::1], bent=cython.double[::1],
               error=double, last=double, along=double, total=double)
cpdef displacements(edges, pulls, meter)
