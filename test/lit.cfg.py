"""How lit runs Sprig's tests. docs/testing.md explains the substitutions and features."""

import os
import shlex
import sys

TESTS = os.path.dirname(os.path.abspath(__file__))
sys.path.insert(0, TESTS)
from harness import lit_format, toolchain  # noqa: E402

# The APIs on which execution tests run. `--param apis=vulkan` overrides it.
DEFAULT_APIS = "opencl,vulkan"

apis = lit_config.params.get("apis", DEFAULT_APIS)

config.name = "Sprig"
config.test_format = lit_format.DriverTest()
config.suffixes = [".ll", ".cl", ".test", ".spvasm", "_test.c"]
config.excludes = ["Inputs", "bench"]
config.test_source_root = TESTS
config.test_exec_root = lit_config.params.get("output", str(toolchain.BUILD / "test"))

config.environment.update(
    PYTHONPATH=TESTS,
    SPRIG_BUILD=str(toolchain.BUILD),
    SPRIG_CACHE=str(toolchain.CACHE),
    SPRIG_APIS=apis,
    SPRIG_RUNTIME_CACHE=f"{config.test_exec_root}/runtime-cache",
    POCL_CACHE_DIR=str(toolchain.CACHE / "pocl-kernels"),
    # A finding must not pass for a refusal.
    ASAN_OPTIONS="abort_on_error=1:allocator_may_return_null=1",
    LSAN_OPTIONS=f"suppressions='{TESTS}/harness/leaks-of-others.txt':print_suppressions=0",
    UBSAN_OPTIONS="abort_on_error=1:print_stacktrace=1",
)

if "translate-only" in lit_config.params:
    config.environment["SPRIG_TRANSLATE_ONLY"] = "1"
if "all-extensions" in lit_config.params:
    config.environment["SPRIG_ALL_EXTENSIONS"] = "1"
if "record" in lit_config.params:
    config.environment["SPRIG_RECORD"] = lit_config.params["record"]

if toolchain.RECENT_SPIRV_TOOLS.exists():
    config.environment["PATH"] = f"{toolchain.RECENT_SPIRV_TOOLS}:{os.environ['PATH']}"
    config.available_features.add("recent-spirv-tools")
if "CacheControlLoadINTEL" in (toolchain.BUILD / "grammar_tables.c").read_text():
    config.available_features.add("recent-spirv-headers")
for api in toolchain.APIS:
    config.available_features.update(driver.name for driver in toolchain.installed_drivers(api))
    for driver in toolchain.installed_drivers(api)[:1]:
        config.environment.update(driver.environment)
        config.available_features.add(f"{api}-driver")
        if api in apis.split(","):
            config.available_features.add(api)
intel = next((d for d in toolchain.installed_drivers("opencl") if d.name == "intel"), None)
if intel:
    variables = [f"{name}={value}" for name, value in intel.environment.items()]
    # AddressSanitizer's dlopen does not search the run path of its caller.
    variables.append(f"LD_LIBRARY_PATH={toolchain.CACHE}/intel/lib")
    config.substitutions.append(("%on-intel", shlex.join(["env", *variables])))
if (toolchain.BUILD / "test/hosts").exists():
    config.available_features.add("sanitized")
if "require-drivers" in lit_config.params:
    for api in set(apis.split(",")) - config.available_features:
        lit_config.fatal(f"no {api} driver is installed")


def command(*words):
    return shlex.join(map(str, words))


# A name comes before any other name that it starts with.
config.substitutions += [
    ("%sprig-run", command(toolchain.SPRIG_RUN, "--validate")),
    ("%sprig-unchecked", command(toolchain.SPRIG)),
    ("%sprig", command(os.path.join(TESTS, "harness/validated"), toolchain.SPRIG)),
    ("%vulkan-driver", command(config.environment.get("VK_ICD_FILENAMES", ""))),
    ("%opt", command("opt", f"-load-pass-plugin={toolchain.PLUGIN}")),
    ("%plugin", command(toolchain.PLUGIN)),
    ("%clang", "clang"),
    ("%llvm-major", str(toolchain.LLVM_MAJOR)),
    ("%spirv-dis", "spirv-dis --no-color"),
    ("%check-case", command(sys.executable, "-m", "harness.check_case")),
    ("%check-run", command(sys.executable, "-m", "harness.check_run")),
    ("%native", command(sys.executable, "-m", "harness.native")),
    ("%kernel", command(os.path.join(TESTS, "Inputs/kernel.ll"))),
    ("%refused", command(os.path.join(TESTS, "Inputs/refused.ll"))),
    ("%aliases", command(toolchain.BUILD / "libexec/sprig")),
    ("%python", command(sys.executable)),
    ("%root", command(toolchain.ROOT)),
    ("%build", command(toolchain.BUILD)),
]
