"""Translates each of the benchmark's products at two sizes, and compares the outputs' lengths."""

from bench.products import PRODUCTS
from harness.toolchain import APIS, SPRIG, TARGET_OPTIONS, run, validate

SIZE = 120

for name, product in PRODUCTS.items():
    if len(product.inputs(2)) > 1 or "--report" in product.flags:
        continue
    for api in ["vulkan"] if "--check=bounds" in product.flags else APIS:
        small, large = (
            run(SPRIG, *TARGET_OPTIONS[api], *product.flags, "-", "-o", "-", stdin=text.encode())
            for text in (product.inputs(SIZE)[0], product.inputs(2 * SIZE)[0])
        )
        validate(small)
        assert len(large) < 2.2 * len(small), f"{name} on {api}: {len(small)} to {len(large)} bytes"
