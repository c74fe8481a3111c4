"""The build backend (PEP 517) behind `pip install` of a clone or a git URL. It runs scripts/package."""
from __future__ import annotations

import fcntl
import os
import shutil
import subprocess
from pathlib import Path


class UnsupportedOperation(Exception):
    """The name by which a front end knows that there is no source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("cuptr's source is its repository; build a wheel from that")


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cuptr-build"
    home.mkdir(parents=True, exist_ok=True)
    # pip clones to a new folder each time. In a fixed one, ccache makes an upgrade compile only what changed.
    source = home / "source"
    top = os.getcwd()

    def is_left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if folder == top and (name.startswith(".") or name.split("-")[0] == "build")]

    # pip's isolation is for its own Python, and not for the toolchain's.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    with open(home / ".source-lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        shutil.rmtree(source, ignore_errors=True)
        shutil.copytree(top, source, symlinks=True, ignore=is_left_out)
        result = subprocess.run([source / "scripts" / "package", wheel_directory, "wheel"],
                                env=environment, stdout=subprocess.PIPE, text=True)
        shutil.rmtree(source)
    if result.returncode:
        raise SystemExit(result.returncode)
    return Path(result.stdout.strip()).name
