"""Measures Vulkan's maths against MPFR; see docs/precision.md."""
