cimport cython
from rummy_referee.hands.search.holding cimport Holding, Meld, Shapes

cdef int ALONE_SEQUENCE, LONG, NO_WAY, PRINTED, PURE, SEQUENCE
cdef int STRICT, DISCARD, LEFT_OUT, DISCARDED, INVALID, NO_COST
cdef int POINTS_SHIFT, DEADWOOD_SHIFT, DEADWOOD_MASK, PILE_SHIFT, JOKERS_SHIFT, GAPS_SHIFT
cdef int VALUE_SHIFT, CHOICE_MASK, OUTSIDE_MASK

@cython.final
cdef class Arranger(Holding):
    cdef bint is_limited, discards
    cdef list values, pure, led, opening
    cdef int value, cost, lives
    cdef dict solved
    cdef tuple best

    @cython.locals(opening=list, melds=list)
    cpdef tuple arrangement(self)
    cpdef tuple worth(self)
    @cython.locals(slot=int, pile=cython.longlong, jokers=int, whole_value=int)
    cpdef tuple best_without(self, int place)
    @cython.locals(slot=int, rank=int, value=int)
    cdef _add_up_values(self)
    @cython.locals(slot=int, place=int, low=int, size=int, bits=cython.longlong, bit=cython.longlong)
    cdef _list_pure_sequences(self)
    @cython.locals(meld=Meld)
    cdef _add_pure(self, long long bits, int size, int low)
    @cython.locals(slot=int, value=int)
    cdef int _value_of(self, long long bits) except -1
    @cython.locals(at_hand=cython.longlong, index=int, meld=Meld, after=int)
    cdef _open(self, int first, long long pile, int jokers, int value, int needs)
    @cython.locals(excused=int, deadwood=int, highest=int, left=int, is_valid=bint, cost=int)
    cdef _try(self, long long pile, int jokers, int value, int lives, int needs)
    @cython.locals(points=int)
    cdef int _cost(self, int lives, bint is_invalid, int deadwood, int outside) except -1
    @cython.locals(slot=int, highest=int)
    cdef int _highest_value(self, long long pile) except -1
    @cython.locals(choice=int, key=object, stranded=int, value=int, copies=cython.longlong)
    cdef int _least(self, long long pile, int jokers, int joker_gaps, int needs, int slot) except -1
    cdef long long _key(self, long long pile, int jokers, int joker_gaps, int needs) except *
    @cython.locals(meld=Meld)
    cdef int _fewest_jokers(self, int slot) except -1
    @cython.locals(least=int, best=int, at_hand=cython.longlong, choice=int, meld=Meld, more_gaps=int, left=int)
    cdef int _choose(self, long long pile, int jokers, int joker_gaps, int needs, int slot) except -1
    @cython.locals(left=int, bit=cython.longlong, value=int, may_discard=bint)
    cdef int _unmelded(self, long long pile, int jokers, int joker_gaps, int needs, int slot, int best) except -1
    @cython.locals(melds=list, runs=list, bits=cython.longlong, held=int, size=int, meld=Meld)
    cdef list _melds_led_by(self, int slot)
    @cython.locals(meld=Meld, suit=int)
    cdef _add_jokers_alone(self, list melds)
    @cython.locals(bits=cython.longlong, low=int, high=int, held=int, wilds=int, longest=int, size=int, meld=Meld)
    cdef _add_runs(self, list melds, list runs)
    @cython.locals(index=int, before=Meld)
    cdef _add(self, list melds, Meld meld, int jokers, int largest)
    @cython.locals(slot=int, joker_gaps=int, discard=int, choice=int, meld=Meld)
    cdef int _retrace(self, long long pile, int jokers, int needs, list melds) except -2
    cdef list _melds_of(self, int slot)
    @cython.locals(spare=int, meld=Meld, loose=list, jokers=list, size=int, stand_ins=list, _=int)
    cdef tuple _groups(self, list opening, list melds, long long pile, int slot)
