cimport cython
from rummy_referee.hands.search.filling cimport Part
from rummy_referee.hands.search.holding cimport Holding, Shapes

cdef int ALONE_SEQUENCE, LONG, PURE, SEQUENCE
cdef long long OF_ONE_RANK
cdef int ONE_SUIT, RATE_SCALE

cdef class Parts(Holding):
    cdef bint is_limited
    cdef int longest
    cdef list by_rate, parts

    @cython.locals(alike=list)
    cdef _sort_parts(self)
    @cython.locals(first=int, last=int, ranks=cython.longlong)
    cdef long long within_reach(self, int suit, int low, int high, int size) noexcept
    @cython.locals(slot=int, suit=int, runs=list)
    cdef _list_parts(self)
    @cython.locals(bits=cython.longlong, own=cython.longlong, low=int, high=int, held=int, wilds=int, size=int)
    cdef _add_runs(self, list runs, int suit)
    @cython.locals(gives=int, holes=int, most=int, pure=Part)
    cdef _add_run(self, long long bits, int size, int held, int wilds, int low, long long wants)
    @cython.locals(bits=cython.longlong, wants=cython.longlong, held=int, size=int)
    cdef _add_sets(self, int slot)
    @cython.locals(place=int, is_wild=int, card=cython.longlong, held=cython.longlong, part=Part)
    cdef _add_tunnelas(self, int slot)
    @cython.locals(part=Part)
    cdef Part _new(self, long long bits, int size, int held, int gives, int low)
    @cython.locals(alike=list)
    cdef Part _add(self, Part part, int wilds, int joker_gaps, long long wants)
    @cython.locals(cards=cython.longlong, card=cython.longlong, slot=int, place=int)
    cdef long long _cards_of(self, long long bits) except *
