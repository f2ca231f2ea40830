"""Install the package as users do, outside the checkout, and drag it in each front end.

Run `python -m tests.release OLDEST_PYTHON NEWEST_PYTHON` from the root. It checks the last commit,
and downloads three environments, so it is not part of the test command.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.request
from contextlib import suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import free_port

ROOT = Path(__file__).resolve().parents[1]
CELLS = [
    "import evalwidgets as ew, numpy as np\n"
    "rng = np.random.default_rng(0); y = rng.integers(2, size=500); s = rng.normal(y)",
    "ew.ROCWidget(y, s, intervals=True)",
    "ew.ConfusionMatrixWidget(y, s > 0.5)",
    "ew.VerificationWidget(s[y == 1], s[y == 0])",
]
SERVERS = {
    "jupyterlab": ("lab/tree/main.ipynb", "--allow-root", "--expose-app-in-browser"),
    "notebook": ("notebooks/main.ipynb", "--allow-root", "--expose-app-in-browser"),
    "voila": ("", "main.ipynb", "--Voila.ip=127.0.0.1"),
}


def run(*command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def environment(folder, python, *requirements):
    run(python, "-m", "venv", folder)
    run(folder / "bin/python", "-m", "pip", "install", "-q", *requirements)
    return folder / "bin/python"


def lowest_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    declared = [*project["dependencies"], *extras["lab"], *extras["dask"]]
    return [re.sub(r">=([\d.]+).*", r"==\1", requirement) for requirement in declared]


def main_job(page, runs_itself):
    if not runs_itself:
        page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.status === "idle" """
        )
        page.evaluate("window.jupyterapp.commands.execute('notebook:run-all-cells')")
    roc, matrix, verification = (page.locator(".ew-root").nth(at) for at in range(3))
    for widget, metric in ((roc, "tpr"), (verification, "tar")):
        number = widget.locator(f'[data-metric="{metric}"]')
        before = number.inner_text()
        widget.locator('.ew-distribution .dot[style*="transparent"]').nth(5).hover()
        box = widget.locator(".ew-distribution").bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + 120, steps=5)
        expect(number).not_to_have_text(before, timeout=30_000)
        page.mouse.up()
    matrix.locator(".ew-matrix image").first.hover(position={"x": 150, "y": 40})
    expect(matrix).to_contain_text("were taken for", timeout=30_000)


def smoke(python, front_end, browser):
    page_path, *arguments = SERVERS[front_end]
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=metadata), f"{folder}/main.ipynb"
        )
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR")
        variables = os.environ | dict.fromkeys(own, f"{folder}/.state") | {"JUPYTER_TOKEN": "smoke"}
        variables["PATH"] = f"{python.parent}{os.pathsep}{variables['PATH']}"
        command = [python, "-m", front_end, "--no-browser", f"--port={port}", *arguments]
        with subprocess.Popen(
            command, cwd=folder, env=variables, stderr=subprocess.DEVNULL
        ) as server:
            try:
                for _ in range(600):
                    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/api"):
                        break
                    time.sleep(0.2)
                page = browser.new_page(viewport={"width": 1300, "height": 2000})
                page.set_default_timeout(120_000)
                page.goto(f"http://127.0.0.1:{port}/{page_path}?token=smoke")
                main_job(page, runs_itself=front_end == "voila")
                page.close()
            finally:
                server.terminate()
    print(f"ok: {front_end} in {python.parents[1].name}", flush=True)


def main(oldest, newest):
    with tempfile.TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        run("git", "clone", "-q", ROOT, folder / "clone")
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, folder / "clone")
        shutil.rmtree(folder / "clone/evalwidgets")  # So that the tests import what is installed.
        wheel = next(folder.glob("*.whl"))
        from_git = f"evalwidgets[lab,dask] @ git+{ROOT.as_uri()}"
        testing = ["pytest", "hypothesis", "polars", "playwright"]
        setups = {
            "wheel": (oldest, [f"{wheel}[lab]", "notebook", "voila"], list(SERVERS)),
            "git": (newest, [from_git, *testing], ["jupyterlab"]),
            "lowest": (oldest, [wheel, *lowest_versions(), *testing], ["jupyterlab"]),
        }
        for name, (python, requirements, front_ends) in setups.items():
            installed = environment(folder / name, python, *requirements)
            for front_end in front_ends:
                smoke(installed, front_end, browser)
            if "pytest" in requirements:
                suites = [f"tests/{part}" for part in ("engine", "files", "widgets", "teaching")]
                run(installed, "-m", "pytest", "-q", *suites, cwd=folder / "clone")


if __name__ == "__main__":
    main(*sys.argv[1:])
