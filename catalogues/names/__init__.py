"""How a row's name is written: its label, its aliases and the doubts about them. Pure, and apart from matching.

Matching may drop whatever helps. Here every letter stays, except in what is surely a title, degree, date or aside.
"""
