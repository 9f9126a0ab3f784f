"""Packs, and runs, the checks for a machine that has a GPU and no toolchain."""
