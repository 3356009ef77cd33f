cimport cython
from rummy_referee.hands.search.filling cimport Filler, Part
from rummy_referee.hands.search.holding cimport Shapes
from rummy_referee.hands.search.parts cimport Parts

cdef int ANY_NATURAL, ANY_WILD, MISSING, NO_FILL, PRINTED_JOKER, PURE, REACH, SAME_RANK
cdef int SHORT, TWIN, LONE_RATE, RATE_SCALE
cdef long long ONE_OF_EACH, OF_ONE_RANK, SUITED

@cython.final
cdef class Nearest(Parts):
    cdef Filler filler
    cdef int held, none, budget
    cdef list distances, helpful, plans, chosen
    cdef long long asked
    cdef bint wants_ties
    cdef dict near

    @cython.locals(slot=int, bit=cython.longlong)
    cpdef dict search(self)
    @cython.locals(slot=int, pile=cython.longlong, bit=cython.longlong, places=int, needs=int, joker_gaps=int, part=Part, loose=list, jokers=list)
    cpdef tuple plan(self, int discard)
    @cython.locals(shapes=Shapes, naturals=int)
    cdef _sweep(self)
    @cython.locals(index=int, part=Part, allowed=int, rate=int, left=int)
    cdef _visit(self, list parts, long long pile, int places, int needs, int naturals, int spare, int hard)
    @cython.locals(part=Part, other=Part, at_hand=cython.longlong, gone=cython.longlong, rate=int, highest_rate=int, usable=list)
    cdef _take_part(self, list parts, int index, long long pile, int places, int needs, int naturals, int spare, int hard)
    cdef _finish(self, long long pile, int places, int needs, int naturals, int spare, int hard)
    @cython.locals(filled=int, distance=int, wants=cython.longlong, slot=int, bit=cython.longlong, unused=cython.longlong)
    cdef _weigh(self, long long pile, int places, int needs, int naturals, int spare, int hard, int first, int last)
    cdef _credit(self, int slot, int distance, long long wants)
    @cython.locals(wants=cython.longlong, jokers=cython.longlong, part=Part)
    cdef long long _wants(self, int filled) except *
    @cython.locals(wants=cython.longlong, cards=cython.longlong, near=list, slot=int)
    cdef long long _around(self, long long pile, int filled) except *
    @cython.locals(card=cython.longlong, cards=cython.longlong, near=list, size=int, place=int, suit=int, rank=int)
    cdef list _near_each(self, int filled)
