"""Measures how fast Sprig translates, and how fast what it makes runs."""

from __future__ import annotations

import argparse
import sys

from tools.toolchain import DRIVERS, Failure

from . import growth, run_time, translation

PARTS = {
    "small": translation.small_modules,
    "large": translation.large_modules,
    "casts": translation.pointer_casts,
    "vulkan": translation.vulkan_target,
    "growth": growth.tenfold,
    "kernels": run_time.against_glsl,
}


def main() -> None:
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", default=PARTS, help=f"of: {' '.join(PARTS)} (default: all)")
    add("--every", type=int, default=1, metavar="N", help="take every Nth module")
    add("--rounds", type=int, default=3, help="each time is the least of this many")
    vulkan = [name for name, driver in DRIVERS.items() if driver.api == "vulkan"]
    add("--driver", choices=vulkan, default="lavapipe", help="for the kernels")
    add("--kernel", action="append", help="only this one of the kernels")
    add("--shape", action="append", help="only this one of the shapes that grow")
    options = parser.parse_args()
    for part in set(options.parts) - set(PARTS):
        parser.error(f"there is no part '{part}'")
    try:
        for part in options.parts:
            print(f"\n{PARTS[part].__doc__}", flush=True)
            PARTS[part](options)
    except Failure as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
