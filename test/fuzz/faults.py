"""The faults of drivers that a run may meet and still pass.

That another driver gets a module right proves nothing: the specification may leave both free. A
fault belongs here only with the rule that shows the module right, and a sign that tells it from
any other failure.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class KnownFault:
    driver: str
    reason: str
    message: str = ""  # a regular expression for what the driver says as it fails
    avoided_by: tuple[str, ...] = ()  # flags for Sprig, with which the same driver is right
    avoided_after: str = ""  # LLVM's passes, likewise


KNOWN_FAULTS = (
    KnownFault(
        "pocl",
        "PoCL 7.1 aborts on its own rewriting of some loops. In the module each definition"
        " dominates its uses (SPIR-V, 'Universal Validation Rules'), which spirv-val has checked.",
        message=r"Could not find a dominating alternative variable",
    ),
    KnownFault(
        "pocl",
        "PoCL 7.1 cannot compile the store of a struct that holds a local variable's address."
        " With physical addressing a pointer may be in a composite and be stored (SPIR-V,"
        " 'Universal Validation Rules', forbids that only for logical pointers).",
        message=r"LLVM ERROR: Cannot select: .* store<\(store \(s0\)",
    ),
    KnownFault(
        "pocl",
        "PoCL 7.1's BarrierTailReplication crashes on some loops with two entries. Only a module"
        " with the Shader capability must have structured flow (SPIR-V, 'Validation Rules for"
        " Shader Capabilities').",
        message=r"^exit status -11",
        avoided_after="lower-switch,fix-irreducible",
    ),
    KnownFault(
        "lavapipe",
        "Lavapipe 22.3 folds x * 0 and x - -0 without regard to the sign of a zero. The module has"
        " SignedZeroInfNanPreserve, which OpFMul and OpFSub must respect (Vulkan, 'Precision and"
        " Operation of SPIR-V Instructions').",
        avoided_by=tuple(f"--lacks=shaderSignedZeroInfNanPreserveFloat{n}" for n in (16, 32, 64)),
    ),
)
