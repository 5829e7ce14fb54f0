"""Each way of laying transactions out in a table.

A layout has `read(table)`, and `fits(table)` unless it is the last resort.
"""
