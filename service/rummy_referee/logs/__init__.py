"""Other people's logs. A log goes one way, and each stage has its place.

    bytes > raw rows        formats/ and queries.py
    raw rows > typed rows   tables.py, headings.py and row_reader.py, by columns.py and a map
    gathered by deal        running/partitions.py, and then assembling.py
    vouched for             vouching.py, by overview.py, and then repeats.py
    followed                played.py, with following.py and outcomes.py
    judged                  a Tally, of `audit`, `fairness` or `conduct`

`running/` drives those stages, on a pool of processes or on a cluster.
"""
