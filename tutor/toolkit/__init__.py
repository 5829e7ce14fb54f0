"""What algorithms are made of: their base class, and the scans, joins, tables and rule tests that they share."""
