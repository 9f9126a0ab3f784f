"""Tests of the code that runs in kernels."""
