cimport cython
from rummy_referee.hands.search.holding cimport Meld, Shapes

cdef int ALONE_SEQUENCE, ANY_NATURAL, ANY_WILD, LONG, MISSING, NO_FILL, PRINTED_JOKER, PURE, REACH
cdef int PRINTED, RATE_SCALE, PLACES_SHIFT, NEEDS_SHIFT, NATURALS_SHIFT
cdef int SAME_RANK, SEQUENCE, SHORT, TWIN

@cython.final
cdef class Part(Meld):
    cdef int hard, cost, rate, only_for
    cdef long long wants, if_short
    cdef bint is_a_pair

    cdef Part has_holes(self, int joker_gaps, long long wants)
    cdef int after(self, int needs) noexcept

@cython.final
cdef class Filler:
    cdef Shapes shapes
    cdef list parts

    @cython.locals(key=object)
    cdef int fill(self, int places, int needs, int naturals, int jokers) except -1
    @cython.locals(part=Part, missing=int)
    cdef list choose(self, int places, int needs, int naturals, int jokers)
    @cython.locals(part=Part, best=int, filled=int)
    cdef int _best(self, int places, int needs, int naturals, int jokers) except -1
    @cython.locals(rest=int, missing=int)
    cdef int _with(self, Part part, int places, int needs, int naturals, int jokers) except -1
    @cython.locals(shapes=Shapes, size=int, longest=int)
    cdef list _parts(self)
    @cython.locals(gives=int, most=int)
    cdef _add_runs(self, int size)
    cdef _add_sets(self, int size)
    @cython.locals(part=Part)
    cdef _add(self, int size, int held, int gives, int joker_gaps, int wants)
