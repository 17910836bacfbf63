import cython

from tilewalk.puzzles.garden.engine.proof.atlas cimport Atlas, Pattern
from tilewalk.puzzles.garden.engine.proof.cones cimport wide
from tilewalk.puzzles.garden.engine.guess.patterns cimport PatternStore
from tilewalk.puzzles.garden.engine.guess.distances cimport GateDistances

cdef wide _FAR, _WORK, _GROWTH
cdef int _UNREACHED

@cython.final
cdef class Outcomes:
    cdef object _meter
    cdef Py_ssize_t _gates, _sides, _width, _room, _most, _crowded, _at
    cdef wide _work, _asked, _missed, _level, pattern, base
    cdef int[::1] _near, _far, _bounds, _start, _values, _offers
    cdef long long[::1] around, _outcomes
    cdef PatternStore _store
    cdef GateDistances _rows

    @cython.locals(at=Py_ssize_t)
    cdef bint improve(self, bint origin)

    cdef wide due(self, Py_ssize_t side) noexcept

    cdef int tidy(self, Atlas atlas) except -1

    @cython.locals(mixed=wide, n=Py_ssize_t, at=Py_ssize_t, known=cython.bint)
    cdef Py_ssize_t _outcome(self, bint origin)

    @cython.locals(own=Py_ssize_t, base=wide, gate=Py_ssize_t, least=cython.int,
                   side=Py_ssize_t, end=Py_ssize_t)
    cdef void _improve(self, Py_ssize_t at, bint origin)

    @cython.locals(least=wide, side=Py_ssize_t, theirs=Py_ssize_t, link=Py_ssize_t, offer=wide)
    cdef wide _least_offer(self)

    @cython.locals(end=Py_ssize_t, side=Py_ssize_t, theirs=Py_ssize_t, rise=wide, link=Py_ssize_t,
                   offer=wide)
    cdef Py_ssize_t _useful_offers(self, wide base)

    @cython.locals(at=Py_ssize_t)
    cdef int _take(self, Py_ssize_t end) except -1

    cdef int _offer(self, Py_ssize_t at, Py_ssize_t end) except -1

    @cython.locals(best=Py_ssize_t, least=cython.int, at=Py_ssize_t)
    cdef Py_ssize_t _least_useful(self, Py_ssize_t end) noexcept

    @cython.locals(row=Pattern, offer=cython.int, gate=Py_ssize_t, old=cython.int, new=cython.int)
    cdef int _lower(self, Py_ssize_t at) except -1

    @cython.locals(reached=cython.bint, theirs=Py_ssize_t, due=wide, link=Py_ssize_t, offer=wide)
    cdef wide _next_due(self, Py_ssize_t side, wide base)

    @cython.locals(first=Py_ssize_t, gate=Py_ssize_t)
    cdef Py_ssize_t _keep(self)
