"""What Sprig's own lit suite shares with other projects' suites. docs/lit.md explains it."""

from __future__ import annotations

import shlex
import sys
from pathlib import Path
from typing import Any

from . import lit_format, toolchain

HARNESS = Path(__file__).parent


def command(*words: object) -> str:
    return shlex.join(map(str, words))


def script(name: str) -> str:
    return command("env", f"PYTHONPATH={HARNESS.parent}", sys.executable, "-m", f"harness.{name}")


def configure(config: Any, lit_config: Any) -> None:
    apis = lit_config.params.get("apis", ",".join(toolchain.APIS))
    config.test_format = lit_format.DriverTest()
    config.environment.update(SPRIG_BUILD=str(toolchain.BUILD), SPRIG_APIS=apis)
    if "translate-only" in lit_config.params:
        config.environment["SPRIG_TRANSLATE_ONLY"] = "1"

    for api in toolchain.APIS:
        drivers = toolchain.installed_drivers(api)
        config.available_features.update(driver.name for driver in drivers)
        if drivers:
            config.environment.update(drivers[0].environment)
            config.available_features.add(f"{api}-driver")
            if api in apis.split(","):
                config.available_features.add(api)
    if "require-drivers" in lit_config.params:
        for api in set(apis.split(",")) - config.available_features:
            lit_config.fatal(f"no {api} driver is installed")

    # A name comes before any other name that it starts with.
    config.substitutions += [
        ("%sprig-cc", command(toolchain.SPRIG.with_name("sprig-cc"))),
        ("%sprig-run", command(toolchain.SPRIG_RUN, *toolchain.CHECKED_LAUNCH)),
        ("%sprig-unchecked", command(toolchain.SPRIG)),
        ("%sprig", command(HARNESS / "validated", toolchain.SPRIG)),
        ("%opt", command("opt", f"-load-pass-plugin={toolchain.PLUGIN}")),
        ("%plugin", command(toolchain.PLUGIN)),
        ("%spirv-dis", "spirv-dis --no-color"),
        ("%check-case", script("check_case")),
        ("%check-run", script("check_run")),
        ("%native", script("native")),
    ]
