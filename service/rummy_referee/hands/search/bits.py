"""What the searches' integers mean.

A *place* is a card's position in a new deck: 13 * suit + rank - 1, and 52 for the printed joker.
A set of cards has a bit for each place. A *pile* has two bits for each *slot* of one hand, which
count the copies of that slot's card; 22 cards therefore take at most 44 bits.
"""

PRINTED = 52
SUITED = (1 << PRINTED) - 1
OF_ONE_RANK = 1 | 1 << 13 | 1 << 26 | 1 << 39
ONE_OF_EACH = 0x55555555555  # The low bit of each of 22 slots.
NO_WAY = 1000
RATE_SCALE = 60  # Rates are in sixtieths of a card, which melds of three to six divide exactly.

# What a hand still needs, and what a meld gives. A need may hold several times PURE.
SEQUENCE, LONG, PURE = 1, 2, 4

# What three or more jokers alone are.
ALONE_INVALID, ALONE_SET, ALONE_SEQUENCE = 0, 1, 2

# An answer of `Filler.fill`: the cards missing, whether jokers can run short, and what would help.
MISSING = NO_FILL = 31
SHORT, ANY_NATURAL, ANY_WILD, PRINTED_JOKER = 32, 64, 128, 256
SAME_RANK, TWIN = 512, 1024  # Of a lone natural.
REACH = 256  # Shifted by a size of 3 or more: what shares a run of that size with a lone natural.
