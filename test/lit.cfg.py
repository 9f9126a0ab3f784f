"""How lit runs Sprig's tests. docs/testing.md explains the substitutions and features."""

import os
import shlex
import sys

TESTS = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(0, TESTS)
from harness import toolchain  # noqa: E402
from harness.lit_config import command, configure  # noqa: E402

config.name = "Sprig"
config.suffixes = [".ll", ".cl", ".cu", ".hip", ".test", ".spvasm", "_test.c"]
config.excludes = ["Inputs", "bench"]
config.test_source_root = TESTS
config.test_exec_root = lit_config.params.get("output", str(toolchain.BUILD / "test"))

config.environment.update(
    PYTHONPATH=TESTS,
    SPRIG_CACHE=str(toolchain.CACHE),
    SPRIG_RUNTIME_CACHE=f"{config.test_exec_root}/runtime-cache",
    POCL_CACHE_DIR=str(toolchain.CACHE / "pocl-kernels"),
    # A finding must not pass for a refusal. Up to GCC 13, the sanitizer sometimes misreads the
    # thread-local storage of a loaded driver, and then crashes in its search for leaks.
    ASAN_OPTIONS="abort_on_error=1:allocator_may_return_null=1:intercept_tls_get_addr=0",
    LSAN_OPTIONS=f"suppressions='{TESTS}/harness/leaks-of-others.txt':print_suppressions=0",
    UBSAN_OPTIONS="abort_on_error=1:print_stacktrace=1",
    # It cannot see how the drivers and LLVM order their threads.
    TSAN_OPTIONS="abort_on_error=1:halt_on_error=1:ignore_noninstrumented_modules=1",
)

if "all-extensions" in lit_config.params:
    config.environment["SPRIG_ALL_EXTENSIONS"] = "1"
if "record" in lit_config.params:
    config.environment["SPRIG_RECORD"] = lit_config.params["record"]

if toolchain.RECENT_SPIRV_TOOLS.exists():
    config.environment["PATH"] = f"{toolchain.RECENT_SPIRV_TOOLS}:{os.environ['PATH']}"
    config.available_features.add("recent-spirv-tools")
if "CacheControlLoadINTEL" in (toolchain.BUILD / "grammar_tables.c").read_text():
    config.available_features.add("recent-spirv-headers")
intel = next((d for d in toolchain.installed_drivers("opencl") if d.name == "intel"), None)
if intel:
    variables = [f"{name}={value}" for name, value in intel.environment.items()]
    # AddressSanitizer's dlopen does not search the run path of its caller.
    variables.append(f"LD_LIBRARY_PATH={toolchain.CACHE}/intel/lib")
    config.substitutions.append(("%on-intel", shlex.join(["env", *variables])))
config.available_features.update(f"llvm-{major + 1}" for major in range(toolchain.LLVM_MAJOR))
if (toolchain.BUILD / "test/hosts").exists():
    config.available_features.add("sanitized")
if "SPRIG_SANITIZE:STRING=thread" in (toolchain.BUILD / "CMakeCache.txt").read_text():
    config.available_features.add("thread-sanitized")

configure(config, lit_config)
config.substitutions += [
    ("%vulkan-driver", command(config.environment.get("VK_ICD_FILENAMES", ""))),
    ("%clang", "clang"),
    ("%llvm-major", str(toolchain.LLVM_MAJOR)),
    ("%kernel", command(os.path.join(TESTS, "Inputs/kernel.ll"))),
    ("%refused", command(os.path.join(TESTS, "Inputs/refused.ll"))),
    ("%aliases", command(toolchain.BUILD / "libexec/sprig")),
    ("%python", command(sys.executable)),
    ("%root", command(toolchain.ROOT)),
    ("%build", command(toolchain.BUILD)),
]
