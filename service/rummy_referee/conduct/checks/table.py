"""Every check of conduct."""

from rummy_referee.conduct.checks.drops import SHARED_CARDS
from rummy_referee.conduct.checks.dumping import DUMPING
from rummy_referee.conduct.checks.feeding import FEEDING
from rummy_referee.conduct.checks.passes import SEES_STOCK
from rummy_referee.conduct.checks.prepared_shows import PREPARED_SHOWS
from rummy_referee.conduct.checks.rings import RING
from rummy_referee.conduct.checks.sees_hands import SEES_HANDS

# A check may read the tests of those before it.
CHECKS = [FEEDING, DUMPING, RING, SHARED_CARDS, SEES_HANDS, SEES_STOCK, PREPARED_SHOWS]
CHECK_NAMED = {check.name: check for check in CHECKS}
OF_CHOICES = {FEEDING.name, DUMPING.name, SHARED_CARDS.name, SEES_HANDS.name, SEES_STOCK.name}
"""These test the choices of their own subject."""
