"""Measures how fast Sprig translates, and how fast what it makes runs."""

from __future__ import annotations

import argparse
import shlex
import sys

from harness.toolchain import BUILD, DRIVERS, ROOT, Failure, run

from . import chart, features, growth, run_time, translation

PARTS = {
    "small": translation.small_modules,
    "large": translation.large_modules,
    "casts": translation.pointer_casts,
    "vulkan": translation.vulkan_target,
    "in-process": features.against_parsing,
    "features": features.every_interface,
    "single": features.single_modules,
    "growth": growth.tenfold,
    "kernels": run_time.against_glsl,
    "peers": run_time.against_peers,
}


def main() -> None:
    parser = argparse.ArgumentParser("./dev bench", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", default=PARTS, help=f"of: {' '.join(PARTS)} (default: all)")
    add("--every", type=int, default=1, metavar="N", help="take every Nth module")
    add("--rounds", type=int, default=3, help="each time is the least of this many")
    add("--against", type=shlex.split, action="append", default=[], help="with {in} and {out}")
    add("--driver", choices=DRIVERS, help="runs the kernels, in place of its API's first")
    add("--kernel", action="append", help="only this one of the kernels")
    add("--shape", action="append", help="only this one of the shapes that grow")
    options = parser.parse_args()
    for part in set(options.parts) - set(PARTS):
        parser.error(f"there is no part '{part}'")
    options.panels = {}
    try:
        run("cmake", "--build", BUILD, "--target", "read-floor", "in-process", timeout=600)
        for part in options.parts:
            print(f"\n{PARTS[part].__doc__}", flush=True)
            PARTS[part](options)
    except Failure as failure:
        sys.exit(str(failure))
    if {"small", "large"} <= set(options.parts) and options.every == 1:
        (ROOT / "docs/performance.svg").write_text(chart.draw(options.panels))


if __name__ == "__main__":
    main()
