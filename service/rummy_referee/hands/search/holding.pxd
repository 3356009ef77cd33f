cimport cython

cdef long long ONE_OF_EACH
cdef int LONG, PRINTED

@cython.final
cdef class Shapes:
    cdef long long jokers, tunnelas
    cdef int hand_size, needs, stand_ins, largest_set, alone, widest
    cdef bint loose_jokers
    cdef list excused, points
    cdef dict fills

cdef class Meld:
    cdef long long bits
    cdef int size, held, gives, low, jokers, joker_gaps

cdef class Holding:
    cdef Shapes shapes
    cdef list places, bits
    cdef long long pile
    cdef int jokers, naturals

    @cython.locals(last=int, copies=int, place=int, bit=cython.longlong)
    cdef _take(self, list cards, int are_jokers)
    cdef long long at_hand(self, long long pile) noexcept
    @cython.locals(place=int, rank=int, other=int, step=int, above=int, runs=list, high=list)
    cdef list runs_led_by(self, int slot, int most_gaps)
    @cython.locals(slot=int, place=int)
    cdef add_wild_cards(self, list runs, int suit)
    cdef list runs_of_wild_cards(self, int suit)
    @cython.locals(bit=cython.longlong, bits=cython.longlong, index=int, low=int, high=int, held=int, wilds=int)
    cdef _grow(self, list runs, int place, int rank, int wild, int most_gaps)
    @cython.locals(place=int, other=int, index=int, bits=cython.longlong, held=int, sets=list)
    cdef list sets_led_by(self, int slot)
    @cython.locals(slot=int, _=int, cards=list)
    cdef list cards_in(self, long long pile, int first, int last)
    @cython.locals(own=list, run=list, cards=list, suit=int, low=int, rank=int)
    cdef list lay_out(self, Meld meld, int size, list stand_ins)
