import cython

from tilewalk.puzzles.polygon.outline cimport Column, Outline, Whole

cdef long long _FAR
cdef Py_ssize_t _BETWEEN_REPORTS

@cython.locals(narrow_zero=cython.longlong, wide_zero=object, xs=list, ys=list)
cpdef tuple largest(Outline outline, bint inside, object report)

@cython.locals(x=cython.longlong[::1], order=cython.int[::1], lower=cython.int[::1], best=Whole,
               tiles=Whole, count=Py_ssize_t, one=Py_ssize_t, other=Py_ssize_t, steps=Py_ssize_t,
               step=Py_ssize_t, k=Py_ssize_t, top=Py_ssize_t, low=Py_ssize_t, sign=cython.longlong,
               edge=cython.longlong)
cdef tuple _anywhere(Outline outline, Column xs, Column ys, Whole zero, object report)

@cython.locals(x=cython.longlong[::1], y=cython.longlong[::1], order=cython.int[::1],
               alive=cython.int[::1], left=cython.longlong[::1], right=cython.longlong[::1],
               above=cython.longlong[::1], below=cython.longlong[::1], runs=cython.longlong[::1],
               best=Whole, tiles=Whole, row=cython.longlong, column=cython.longlong,
               count=Py_ssize_t, one=Py_ssize_t, other=Py_ssize_t, living=Py_ssize_t,
               walls=Py_ssize_t, walls_above=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t,
               ends=Py_ssize_t, k=Py_ssize_t, at=Py_ssize_t, here=Py_ssize_t, before=Py_ssize_t,
               after=Py_ssize_t, top=Py_ssize_t)
cdef tuple _inside(Outline outline, Column xs, Column ys, Whole zero, object report)

@cython.locals(at=Py_ssize_t, k=Py_ssize_t)
cdef Py_ssize_t _toggle(long long[::1] values, Py_ssize_t count, long long value) noexcept

@cython.locals(i=Py_ssize_t, j=Py_ssize_t, ends=Py_ssize_t, first=cython.longlong,
               last=cython.longlong)
cdef Py_ssize_t _cover(long long[::1] one, Py_ssize_t ones, long long[::1] other,
                       Py_ssize_t others, long long[::1] runs) noexcept

@cython.locals(kept=Py_ssize_t, k=Py_ssize_t, run=Py_ssize_t, corner=Py_ssize_t,
               first=cython.longlong, last=cython.longlong)
cdef Py_ssize_t _narrow(int[::1] alive, Py_ssize_t living, long long[::1] x, long long[::1] left,
                        long long[::1] right, long long[::1] runs, Py_ssize_t ends) noexcept
