"""The searches: integers in, integers out. This is the only code that is compiled.

Each `.py` here is plain Python. Its `.pxd` gives Cython the C types, and a wheel built with a
compiler holds the result. Every array is a Python list, and its bounds are always checked.
"""

from rummy_referee.hands.search import holding

KIND = "interpreted" if str(holding.__file__).endswith(".py") else "compiled"
