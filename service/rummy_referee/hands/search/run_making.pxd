cimport cython

cdef long long ACES, KINGS, OF_ONE_RANK, SUITED

@cython.locals(held=cython.longlong, twice=cython.longlong, card=cython.longlong, place=int, free=cython.longlong, over_one=cython.longlong, under_one=cython.longlong)
cpdef long long run_makers(list places, int discard, bint has_a_life, long long jokers) except -1
@cython.locals(middles=cython.longlong)
cdef long long _outside_runs(long long cards) noexcept
cdef long long _above(long long cards) noexcept
cdef long long _below(long long cards) noexcept
