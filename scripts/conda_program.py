"""Programs from conda-forge for tests, cached per user. Needs only the standard library."""

import argparse
import fcntl
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

INSTALLERS = ("micromamba", "mamba", "conda")


class ProgramUnavailable(Exception):
    pass


def conda_program(package: str, program: str | None = None) -> Path:
    """The path of `program`, by default named as `package`, which may be `name>=version`."""
    name = re.split(r"[<>=! ]", package)[0]
    program = program or name
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "stream-sds"
    prefix = cache / "conda" / re.sub(r"[^\w.-]+", "-", package)
    path, finished = prefix / "bin" / program, prefix / "installed"
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with open(prefix.parent / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not finished.exists():
            installer = next(filter(None, map(shutil.which, INSTALLERS)), None)
            if installer is None:
                return _from_path(package, program)
            _install(installer, package, prefix)
            finished.touch()
    if not path.exists():
        raise ProgramUnavailable(f"conda-forge's {package} has no program named {program}.")
    return path


def _from_path(package: str, program: str) -> Path:
    if found := shutil.which(program):
        return Path(found)
    raise ProgramUnavailable(
        f"{program} is missing. Put it on the PATH, or install one of {', '.join(INSTALLERS)}: "
        f"{package} then comes from conda-forge by itself."
    )


def _install(installer: str, package: str, prefix: Path) -> None:
    print(f"Installing {package} from conda-forge into {prefix}, once.", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)  # What an interrupted installation left.
    command = [installer, "create", "--yes", "--quiet", "--prefix", str(prefix)]
    command += ["--override-channels", "--channel", "conda-forge", package]
    if subprocess.run(command, stdout=sys.stderr).returncode:
        raise ProgramUnavailable(f"{installer} could not install {package}; its output is above.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Install a program if need be; print its path.")
    parser.add_argument("package")
    parser.add_argument("program", nargs="?", help="when its name is not the package's")
    try:
        print(conda_program(**vars(parser.parse_args())))
    except ProgramUnavailable as error:
        sys.exit(str(error))
