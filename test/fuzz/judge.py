"""Judges a batch of programs. A driver starts slowly, so they share one module and one process,
and only a batch that fails is taken apart."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness import device
from harness.case import Shape, difference, differing_words
from harness.native import run_natively, with_native_traps
from harness.toolchain import Driver, Failure, llvm_tool, run

from .dialects import respell
from .faults import KNOWN_FAULTS, KnownFault

PATIENCE = 30  # seconds that a driver may take over one kernel

RIGHT = "right"
VALID = "valid"
DRIVER_FAULT = "driver fault"
DISPUTED = "disputed"
NO_ORACLE = "no oracle"
UNCHECKED = "LLVM failed at -O2"


@dataclass
class Program:
    seed: int
    ir: str  # a module with kernel k
    verdict: str = ""  # empty until it is known
    detail: str = ""
    expected: bytes = b""
    actual: bytes = b""
    batch: Path | None = None  # the IR in which it last ran, if that was with others

    @property
    def kernel(self) -> str:
        return f"k{self.seed}"

    def blame_batch(self, module: Path) -> None:
        """It fails only among others, so they become part of it."""
        self.batch = None
        self.ir = module.read_text().replace(f"@{self.kernel}(", "@k(")
        self.detail += "\nIt passes alone, so this is its whole batch."

    @property
    def signature(self) -> str:
        """What programs that fail for the same reason are likely to have in common."""
        if self.verdict in (RIGHT, VALID, "wrong") or not self.detail:
            return self.verdict
        particulars = r"\S*/\S+|'[\w.]+'|[%@][\w.]+|\b[kf]?\d\w*"
        message = re.sub(particulars, "_", self.detail.partition("\n")[0])
        return f"{self.verdict}: {message[:160]}"


Step = Callable[[list[Program]], None]


def undecided(programs: list[Program]) -> list[Program]:
    return [program for program in programs if not program.verdict]


@dataclass
class Judge:
    api: str
    drivers: list[Driver]  # the subject, then any second opinion
    shape: Shape
    scratch: Path
    sprig_flags: list[str] = field(default_factory=list)
    run_options: list[str] = field(default_factory=list)
    dialect: str | None = None  # the GPU whose IR Sprig is given

    def isolate(self, step: Step, programs: list[Program]) -> None:
        """Applies the step to all at once, or else to halves, down to those that make it fail."""
        if not programs:
            return
        try:
            step(programs)
        except Failure as failure:
            middle = len(programs) // 2
            if middle:
                self.isolate(step, programs[:middle])
                self.isolate(step, programs[middle:])
            if all(program.verdict in ("", RIGHT) for program in programs):
                programs[0].verdict, programs[0].detail = failure.verdict, failure.detail
                if middle:
                    programs[0].blame_batch(self.link(programs))

    def link(self, programs: list[Program]) -> Path:
        """One module, in which each program's kernel has its own name."""
        parts = [self.scratch / f"{program.kernel}.ll" for program in programs]
        for program, part in zip(programs, parts):
            part.write_text(program.ir.replace("@k(", f"@{program.kernel}("))
        if len(parts) == 1:
            return parts[0]
        linked = self.scratch / f"batch-{programs[0].seed}-{programs[-1].seed}-{len(parts)}.ll"
        if not linked.exists():
            run(llvm_tool("llvm-link"), "-S", "--suppress-warnings", *parts, "-o", linked)
        return linked

    def translate(self, source: Path) -> Path:
        if self.dialect:
            ir = respell(source.read_text(), self.dialect)
            source = source.with_suffix(f".{self.dialect}.ll")
            source.write_text(ir)
        return device.translate(source, self.api, self.sprig_flags)

    def check_validity(self, programs: list[Program]) -> None:
        self.translate(self.link(programs))

    def consult_oracle(self, programs: list[Program]) -> None:
        kernels = [program.kernel for program in programs]
        results = run_natively(self.link(programs).read_text(), kernels, self.shape)
        for program, result in zip(programs, results, strict=True):
            program.expected = result

    def check_oracle(self, programs: list[Program]) -> None:
        """Optimises with `in` known. Then LLVM folds much of a program without its code generator,
        and makes the most of any undefined behaviour. A word that changes has no oracle."""
        ir = self.link(programs).read_text().replace("spir_kernel", "spir_func")
        ir += f"@known = internal addrspace(1) constant {self.shape.input_constant}, align 256"
        source = "%in" if self.shape.one_buffer else "@known"
        for program in programs:
            ir += f"""
                define void @folded.{program.kernel}(ptr addrspace(1) %out, ptr addrspace(1) %in) {{
                  call spir_func void @{program.kernel}(ptr addrspace(1) %out,
                                                        ptr addrspace(1) {source}) alwaysinline
                  ret void
                }}"""
        kernels = [f"folded.{program.kernel}" for program in programs]
        ir = with_native_traps(ir)
        try:
            optimised = run(llvm_tool("opt"), "-passes=lto-pre-link<O2>", "-S", stdin=ir.encode())
            results = run_natively(optimised.decode(), kernels, self.shape)
        except Failure as failure:
            raise Failure(UNCHECKED, failure.detail) from None
        for program, result in zip(programs, results):
            doubtful = set(differing_words(program.expected, result))
            if doubtful and doubtful >= set(differing_words(program.expected, program.actual)):
                program.verdict = NO_ORACLE
                program.detail = f"-O0 and -O2 disagree\n{difference(program.expected, result)}"

    def execute(self, programs: list[Program], driver: Driver) -> None:
        """When the driver dies after some results, the next program is to blame, and the rest get
        a new process. When it dies before any, that could be the fault of any program."""
        kernels = [program.kernel for program in programs]
        source = self.link(programs)
        module = self.translate(source)
        for program in programs:
            program.batch = source if len(programs) > 1 else None
        results = device.run_cases(module, driver, kernels, self.shape, self.run_options, PATIENCE)
        try:
            for program, result in zip(programs, results, strict=True):
                program.actual = result
                program.verdict = RIGHT if result == program.expected else "wrong"
                program.detail = difference(program.expected, result)
        except Failure as failure:
            if not programs[0].verdict:
                raise
            culprit, *rest = undecided(programs) or programs[-1:]
            culprit.verdict, culprit.detail = failure.verdict, failure.detail
            self.run_on(driver, rest)

    def run_on(self, driver: Driver, programs: list[Program]) -> None:
        self.isolate(lambda batch: self.execute(batch, driver), programs)

    def retry(self, program: Program, driver: Driver) -> Program:
        again = Program(program.seed, program.ir, expected=program.expected)
        self.run_on(driver, [again])
        return again

    def shows(self, program: Program, fault: KnownFault) -> bool:
        driver = self.drivers[0]
        if fault.driver != driver.name or not re.search(fault.message, program.detail):
            return False
        if not fault.avoided_by and not fault.avoided_after:
            return True
        if fault.avoided_after:
            passes = f"-passes={fault.avoided_after}"
            ir = run(llvm_tool("opt"), passes, "-S", stdin=program.ir.encode())
            program = replace(program, ir=ir.decode())
        careful = replace(self, sprig_flags=[*self.sprig_flags, *fault.avoided_by])
        return careful.retry(program, driver).verdict == RIGHT

    def settle(self, program: Program, witness: Driver) -> None:
        fault = next((fault for fault in KNOWN_FAULTS if self.shows(program, fault)), None)
        outcome = f"{program.verdict} on {self.drivers[0].name}, right on {witness.name}"
        program.verdict = DRIVER_FAULT if fault else DISPUTED
        program.detail = "\n".join([outcome, *([fault.reason] if fault else []), program.detail])

    def appeal(self, program: Program) -> None:
        """Clears Sprig when another driver runs the same module right, and the fault is known."""
        if program.batch and self.retry(program, self.drivers[0]).verdict == RIGHT:
            program.blame_batch(program.batch)
        for driver in self.drivers[1:]:
            again = self.retry(program, driver)
            if again.verdict == RIGHT:
                self.settle(program, driver)
                return
            program.detail += f"\nOn {driver.name}, {again.verdict}: {again.detail}"

    def judge_execution(self, programs: list[Program]) -> None:
        for program in programs:
            self.isolate(self.check_validity, [program])
        self.isolate(self.consult_oracle, undecided(programs))
        subjects = undecided(programs)
        self.run_on(self.drivers[0], subjects)
        for program in subjects:
            if program.verdict in ("wrong", "driver failed"):
                self.appeal(program)
        for program in programs:
            if program.verdict == "wrong":
                with suppress(Failure):
                    self.check_oracle([program])

    def judge_validity(self, programs: list[Program]) -> None:
        for program in programs:
            self.isolate(self.check_validity, [program])
            program.verdict = program.verdict or VALID

    def judge_generator(self, programs: list[Program]) -> None:
        self.isolate(self.consult_oracle, programs)
        self.isolate(self.check_oracle, undecided(programs))
        for program in undecided(programs):
            program.verdict = RIGHT
