"""Differential testing: random programs on a driver against the same IR run natively."""
