"""Runs random CUDA kernels of warp operations, and compares them with a model.

The model runs a whole block in lockstep. Each thread has one value, `v`, which is its result. The
variable `mN` names the lanes that are with a thread at depth N of branches and loops, so that every
mask is right, and no value is taken from a lane that is elsewhere.
"""

from __future__ import annotations

import argparse
import random
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import add, and_, or_, xor
from pathlib import Path

from harness import device
from harness.toolchain import Failure, run

LANES = 32
WORD = (1 << 32) - 1
BLOCKS = [(32, 1), (64, 1), (96, 1), (7, 1), (45, 1), (12, 4), (16, 5), (32, 2), (5, 9), (288, 1)]
CLANG_FLAGS = (
    "-x cuda --cuda-device-only -nogpuinc -nogpulib --offload-arch=sm_80 --cuda-feature=+ptx70 "
    "-w -S -emit-llvm"
)
PRELUDE = """
#define DEVICE static __attribute__((device))
#define REGISTER(name) __nvvm_read_ptx_sreg_##name()
#define BALLOT __nvvm_vote_ballot_sync
#define HAS(mask, lane) ((mask) >> (lane) & 1)
typedef unsigned u;
static __attribute__((shared)) u s[288];
DEVICE u tile(u lane, u width) { return ~0u >> 32 - width << (lane & -width); }
DEVICE void gather(volatile u *p, u from) { *p += p[(int)from]; }
"""
OPENING = """
  u t = REGISTER(tid_y) * REGISTER(ntid_x) + REGISTER(tid_x), lane = t % 32, warp = t / 32;
  u left = REGISTER(ntid_x) * REGISTER(ntid_y) - warp * 32, m0 = left < 32 ? ~(~0u << left) : ~0u;
  u v = t * 2654435761u + 12345;
"""

Values = dict[int, int]  # thread -> v
Threads = set[int]


@dataclass(frozen=True)
class Statement:
    text: str
    run: Callable[[Values, Threads], Threads]  # gives the threads that have not returned


@dataclass(frozen=True)
class Condition:
    text: str
    holds: Callable[[int, int], bool]  # for a thread and its value
    lanes: str | None = None  # for which it holds, if that is known without a ballot


def sequence(statements: list[Statement]) -> Statement:
    def step(values: Values, threads: Threads) -> Threads:
        for statement in statements:
            threads = statement.run(values, threads)
        return threads

    return Statement("\n".join(statement.text for statement in statements), step)


def mixing(text: str, result: Callable[[Values, Threads, int], int]) -> Statement:
    """The text sets `x`, which then goes into `v`."""

    def step(values: Values, threads: Threads) -> Threads:
        values.update({t: (values[t] * 5 + result(values, threads, t)) & WORD for t in threads})
        return threads

    return Statement(f"{{ u x; {text}; v = v * 5 + x; }}", step)


def in_tile(threads: Threads, t: int, width: int) -> list[int]:
    return [other for other in range(t & -width, (t & -width) + width) if other in threads]


def as_mask(threads: list[int]) -> int:
    return sum(1 << t % LANES for t in threads)


class Writer:
    def __init__(self, seed: int, size: int) -> None:
        self.chooser = random.Random(seed)
        self.size = size
        self.returns = 0

    def width(self) -> int:
        return self.chooser.choice([1, 2, 4, 8, 16, 32, 32, 32])

    def condition(self) -> Condition:
        n = self.chooser.randrange(1, LANES)
        return self.chooser.choice(
            [
                Condition("warp == 0", lambda t, v: t < LANES, "(warp == 0 ? ~0u : 0)"),
                Condition(f"lane < {n}", lambda t, v: t % LANES < n, f"{(1 << n) - 1}u"),
                Condition("lane % 2", lambda t, v: t % 2 == 1, "0xaaaaaaaa"),
                Condition(f"t > {2 * n}", lambda t, v: t > 2 * n),
                Condition(f"v >> {n} & 1", lambda t, v: v >> n & 1 == 1),
                Condition("v % 5 == 0", lambda t, v: v % 5 == 0),
            ]
        )

    def shuffle(self, depth: int) -> Statement:
        width, n = self.width(), self.chooser.randrange(LANES)
        d, bound = n % width, 31 | (LANES - width) << 8
        modes: list[tuple[str, object, str, Callable[[int, int], int]]] = [
            ("idx", n, f"lane & -{width} | {d}", lambda t, v: t & -width | d),
            ("idx", "v", f"lane & -{width} | v % {width}", lambda t, v: t & -width | v % width),
            ("up", d, f"lane - {d} * (lane % {width} >= {d})",
             lambda t, v: t - d * (t % width >= d)),
            ("down", d, f"lane + {d} * (lane % {width} < {width - d})",
             lambda t, v: t + d * (t % width < width - d)),
            ("bfly", n, f"(lane ^ {n}) > (lane | {width - 1}) ? lane : lane ^ {n}",
             lambda t, v: t if t ^ n > t | width - 1 else t ^ n),
        ]
        mode, argument, lane, source = self.chooser.choice(modes)
        bound &= ~31 if mode == "up" else ~0
        call = f"__nvvm_shfl_sync_{mode}_i32(m{depth}, v, {argument}, {bound})"
        return mixing(
            f"x = {call}; x = HAS(m{depth}, {lane}) ? x : 0",
            lambda values, threads, t: values[s] if (s := source(t, values[t])) in threads else 0,
        )

    def vote(self, depth: int) -> Statement:
        width, condition = self.width(), self.condition()
        votes: dict[str, Callable[[list[int], list[int]], int]] = {
            "ballot": lambda ayes, voters: as_mask(ayes),
            "any": lambda ayes, voters: bool(ayes),
            "all": lambda ayes, voters: ayes == voters,
            "uni": lambda ayes, voters: ayes in ([], voters),
        }
        name = self.chooser.choice(list(votes))

        def result(values: Values, threads: Threads, t: int) -> int:
            voters = in_tile(threads, t, width)
            return votes[name]([o for o in voters if condition.holds(o, values[o])], voters)

        mask = f"m{depth} & tile(lane, {width})"
        return mixing(f"x = __nvvm_vote_{name}_sync({mask}, {condition.text})", result)

    def reduction(self, depth: int) -> Statement:
        width = self.width()
        operations: dict[str, Callable[[int, int], int]]
        operations = {"add": add, "and": and_, "or": or_, "xor": xor, "umin": min, "umax": max}
        name = self.chooser.choice(list(operations))
        return mixing(
            f"x = __nvvm_redux_sync_{name}(v, m{depth} & tile(lane, {width}))",
            lambda v, threads, t: reduce(
                operations[name], [v[other] for other in in_tile(threads, t, width)]
            ),
        )

    def match(self, depth: int) -> Statement:
        return mixing(
            f"x = __nvvm_match_any_sync_i32(m{depth}, v % 3)",
            lambda v, threads, t: as_mask(
                [o for o in in_tile(threads, t, LANES) if v[o] % 3 == v[t] % 3]
            ),
        )

    def exchange(self, depth: int) -> Statement:
        n, wait = self.chooser.randrange(LANES), f"__nvvm_bar_warp_sync(m{depth})"
        return mixing(
            f"s[t] = v; {wait}; x = HAS(m{depth}, lane ^ {n}) ? s[t ^ {n}] : 0; {wait}",
            lambda values, threads, t: values[t ^ n] if t ^ n in threads else 0,
        )

    def pair(self, depth: int) -> Statement:
        """Lanes come to one operation at different places, or in different iterations."""
        kinds = [self.shuffle, self.shuffle, self.vote, self.reduction, self.match, self.exchange]
        operation, condition = self.chooser.choice(kinds)(depth), self.condition()
        first, second = (f"{{ *(volatile u *)&out[t] = {n}; {operation.text} }}" for n in (1, 2))
        forms = [
            f"if (c) {first} else {second}",
            f"if (c) {first} if (!again) {second}",
            f"for (u i = 0; i <= REGISTER(nctaid_x); i++) if (i == again) {first}",
        ]
        # The copy keeps clang from turning the other forms into the first.
        opening = f'u c = {condition.text}, again; asm("mov.b32 %0, %1;" : "=r"(again) : "r"(c));'
        return Statement(f"{{ {opening} {self.chooser.choice(forms)} }}", operation.run)

    def lockstep_sum(self, depth: int) -> Statement:
        """As CUDA was written before __syncwarp."""
        distances = [16, 8, 4, 2, 1][self.chooser.randrange(5) :]

        def step(values: Values, threads: Threads) -> Threads:
            for d in distances:
                sources = {t: t ^ d if t ^ d in threads else t for t in threads}
                values.update({t: (values[t] + values[sources[t]]) & WORD for t in threads})
            return threads

        sums = (f"gather(s + t, HAS(m{depth}, lane ^ {d}) * ((t ^ {d}) - t));" for d in distances)
        return Statement(f"*(volatile u *)&s[t] = v; {' '.join(sums)} v = s[t];", step)

    def block_exchange(self) -> Statement:
        n = self.chooser.randrange(self.size)
        return mixing(
            f"s[t] = v; __syncthreads(); x = s[(t + {n}) % {self.size}]; __syncthreads()",
            lambda values, threads, t: values[(t + n) % self.size],
        )

    def block_count(self) -> Statement:
        condition = self.condition()
        return mixing(
            f"x = __nvvm_bar0_popc({condition.text})",
            lambda values, threads, t: sum(condition.holds(o, values[o]) for o in threads),
        )

    def lanes_where(self, condition: Condition, depth: int) -> str:
        return f"m{depth} & " + (condition.lanes or f"BALLOT(m{depth}, {condition.text})")

    def early_return(self, depth: int) -> Statement:
        condition = self.condition()
        self.returns += 1
        return Statement(
            f"m{depth} ^= {self.lanes_where(condition, depth)};"
            f" if ({condition.text}) {{ out[t] = v; return; }}",
            lambda values, threads: {t for t in threads if not condition.holds(t, values[t])},
        )

    def branch(self, depth: int) -> Statement:
        condition, inner = self.condition(), f"m{depth + 1}"
        then, otherwise = self.body(depth + 1, 2), self.body(depth + 1, self.chooser.randrange(2))

        def step(values: Values, threads: Threads) -> Threads:
            chosen = {t for t in threads if condition.holds(t, values[t])}
            return then.run(values, chosen) | otherwise.run(values, threads - chosen)

        return Statement(
            f"{{ u {inner} = {self.lanes_where(condition, depth)}; if ({condition.text}) {{\n"
            f"{then.text}\n}} else {{ {inner} ^= m{depth};\n{otherwise.text}\n}} }}",
            step,
        )

    def loop(self, depth: int) -> Statement:
        counts: dict[str, Callable[[int, int], int]] = {
            "REGISTER(nctaid_x) + 1": lambda t, v: 2,
            "warp % 3": lambda t, v: t // LANES % 3,
            "v % 4": lambda t, v: v % 4,
        }
        count, inner = self.chooser.choice(list(counts)), f"m{depth + 1}"
        before = self.returns
        body = self.body(depth + 1, 2)

        def step(values: Values, threads: Threads) -> Threads:
            trips = {t: counts[count](t, values[t]) for t in threads}
            for trip in range(max(trips.values(), default=0)):
                inside = {t for t in threads if trip < trips[t]}
                threads = threads - inside | body.run(values, inside)
            return threads

        parts = "v" in count or self.returns > before
        test = f"{inner} = BALLOT({inner}, n), n--" if parts else "n--"
        head = f"for (u n = {count}, {inner} = m{depth}; {test};)"
        return Statement(f"{head} {{\n{body.text}\n}}", step)

    def statement(self, depth: int) -> Statement:
        if depth == 0 and self.chooser.random() < (0.5 if self.returns else 0.15):
            return self.block_count() if self.returns else self.block_exchange()
        kinds = [self.shuffle] * 5 + [self.vote] * 3 + [self.reduction, self.match, self.exchange]
        kinds += [self.lockstep_sum, self.early_return, self.pair, self.pair]
        kinds += [self.branch, self.loop] * max(0, 3 - 2 * depth)
        before = self.returns
        statement = self.chooser.choice(kinds)(depth)
        refresh = f" m{depth} = BALLOT(m{depth}, 1);" if self.returns > before else ""
        return Statement(statement.text + refresh, statement.run)

    def body(self, depth: int, length: int) -> Statement:
        return sequence([self.statement(depth) for _ in range(length)])


@dataclass(frozen=True)
class Kernel:
    source: str
    launch: list[str]
    expected: str


def generate(seed: int, blocks: list[tuple[int, int]]) -> Kernel:
    width, height = blocks[seed % len(blocks)]
    size = width * height
    body = Writer(seed, size).body(0, 2 + seed % 3)
    values = {t: (t * 2654435761 + 12345) & WORD for t in range(size)}
    body.run(values, set(values))
    head = f'extern "C" __attribute__((global)) void k{seed}(u *out)'
    shape = [f"--{range}={width},{height}" for range in ("global", "local")]
    return Kernel(
        f"{head} {{{OPENING}{body.text}\n  out[t] = v;\n}}\n",
        [f"--kernel=k{seed}", *shape, f"zeros:u32:{size}", "--print"],
        f"k{seed}.0: {' '.join(map(str, values.values()))}",
    )


def count_wrong(kernels: list[Kernel], options: argparse.Namespace, ir: Path) -> int:
    source = PRELUDE + "".join(kernel.source for kernel in kernels)
    flags = [*CLANG_FLAGS.split(), "-O2", *options.clang]
    run(options.compiler, *flags, "-", "-o", ir, stdin=source.encode())
    launches = [word for kernel in kernels for word in kernel.launch]
    wrong = 0
    for module, driver in device.modules_and_drivers(ir, options):
        lines = [line.decode().strip() for line in device.launch(module, driver, launches)]
        names = [k.launch[0] for k in kernels if k.expected not in lines]
        print(f"{driver.name}: {len(kernels) - len(names)} of {len(kernels)} right", *names)
        wrong += len(names)
    return wrong


def main() -> bool:
    parser = argparse.ArgumentParser("./dev fuzz warps", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first kernel")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--whole-warps", action="store_true", help="as a device's own warps need")
    parser.add_argument("--print", action="store_true", help="print the kernels and stop")
    device.add_test_options(parser)
    options = parser.parse_args()
    blocks = [block for block in BLOCKS if not options.whole_warps or block[0] % LANES == 0]
    kernels = [generate(options.seed + i, blocks) for i in range(options.count)]
    if options.print:
        print(PRELUDE, *(f"// {' '.join(k.launch)}\n// {k.expected}\n{k.source}" for k in kernels))
        return True
    with tempfile.TemporaryDirectory() as scratch:
        try:
            return not count_wrong(kernels, options, Path(scratch) / "warps.ll")
        except Failure as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    sys.exit(not main())
