"""Set up .venv and run the project, with nothing installed but Python 3.11 or later.

python dev.py lab [JupyterLab arguments]     Open the tour in JupyterLab.
python dev.py test [pytest arguments]        Run the linters, the type checker and the tests.
python dev.py bench [benchmark arguments]    Run the benchmarks.
"""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
SCRIPTS = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = str(SCRIPTS / "python")
OLDEST_PYTHON = (3, 11)


def lab(arguments: list[str]) -> NoReturn:
    install("lab")
    hand_over(
        PYTHON,
        "-m",
        "jupyterlab",
        f"--notebook-dir={ROOT / 'notebooks'}",
        # Unlike a file argument, this also reaches the tour when the browser is opened by hand.
        "--LabApp.default_url=/lab/tree/00-tour.ipynb",
        "--allow-root",
        *arguments,
    )


def test(arguments: list[str]) -> NoReturn:
    install("test")
    install_browser()
    install_chinese_font()
    checks = {
        "ruff check": run(PYTHON, "-m", "ruff", "check"),
        "ruff format": run(PYTHON, "-m", "ruff", "format", "--check"),
        "mypy": run(PYTHON, "-m", "mypy"),
        "lint-imports": run(str(SCRIPTS / "lint-imports")),
    }
    if arguments:
        checks["pytest"] = run(PYTHON, "-m", "pytest", *arguments)
    else:  # The browser, its server and its kernel need the cores to themselves.
        checks["pytest"] = run(PYTHON, "-m", "pytest", "--ignore=tests/browser", "-n", "2")
        checks["browser tests"] = run(PYTHON, "-m", "pytest", "tests/browser")
    failed = [name for name, passed in checks.items() if not passed]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


def bench(arguments: list[str]) -> NoReturn:
    install("benchmark")
    install_browser()
    hand_over(PYTHON, "-m", "benchmarks", *arguments)


def install(extra: str) -> None:
    """Install the project with `extra` in .venv, unless this pyproject.toml already was."""
    project = (ROOT / "pyproject.toml").read_bytes()
    installed = VENV / f"installed-{extra}.toml"
    if installed.exists() and installed.read_bytes() == project:
        return
    # Look for pip, because a failed `venv` leaves its Python behind.
    if not shutil.which("pip", path=SCRIPTS) and not run(sys.executable, "-m", "venv", str(VENV)):
        sys.exit(f"Could not create {VENV}.")
    if not run(PYTHON, "-m", "pip", "install", "--editable", f".[{extra}]"):
        sys.exit("Could not install the project. After changing Python, delete .venv first.")
    installed.write_bytes(project)


def install_browser() -> None:
    """Make sure of a Chromium: the one on PATH, else Debian's, else Playwright's."""
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    # Ubuntu's package only points to a snap, which does not run in a container.
    if "Debian" in read_if_present("/etc/os-release") and apt_install("chromium"):
        return
    if not run(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("Could not get a browser. Install Chromium and put it on PATH as `chromium`.")


def install_chinese_font() -> None:
    """Add Chinese glyphs where apt can. macOS and Windows come with their own."""
    if not any(Path("/usr/share/fonts").rglob("NotoSansCJK*")):
        apt_install("fonts-noto-cjk")


def apt_install(package: str) -> bool:
    """Install a system package if that needs no password, and say whether it worked."""
    if not shutil.which("apt-get"):
        return False
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        apt = ["sudo", "--non-interactive", *apt]
    return run(*apt, "update") and run(*apt, "install", "-y", "--no-install-recommends", package)


def read_if_present(path: str) -> str:
    return Path(path).read_text(encoding="utf-8") if Path(path).exists() else ""


def run(*command: str) -> bool:
    """Show a command, run it and say whether it succeeded."""
    print("$", *command, flush=True)
    return subprocess.call(command) == 0


def hand_over(*command: str) -> NoReturn:
    """End in a command that handles Ctrl+C itself, as JupyterLab does to stop its kernels."""
    sys.stdout.flush()
    if not WINDOWS:
        os.execv(command[0], command)
    # On Windows, exec would give the prompt back while the command still runs.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main() -> None:
    commands = {"lab": lab, "test": test, "bench": bench}
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"evalwidgets needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    os.chdir(ROOT)
    # So that `python` and `pip` in a notebook or a terminal are those of .venv.
    os.environ["PATH"] = os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])
    commands[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    main()
