"""Drive a real JupyterLab in Chromium, from a test, a benchmark or a script.

::

    with open_lab() as lab:
        output = lab.run("import ipywidgets; box = ipywidgets.Checkbox(); box")
        output.get_by_role("checkbox").click()
        lab.wait_until("box.value")
        assert not lab.errors
"""

import ast
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

import nbformat
from playwright.sync_api import ConsoleMessage, Locator, Page, sync_playwright

WINDOW = (1400, 1600)  # Tall, so that a widget is in sight with no scrolling.
_NOTEBOOK = "test.ipynb"
_SLOW = 120  # Seconds allowed for a start or a cell; only a hang should reach it.
PATIENCE = 20  # Seconds allowed for the effect of a gesture.
_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
    # Otherwise outputs that are scrolled out of sight leave the page.
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}
_CONFIG = {
    "default_setting_overrides.json": _SETTINGS,
    # The debugger logs an error whenever a kernel restarts under it.
    "page_config.json": {"disabledExtensions": {"@jupyterlab/debugger-extension": True}},
}
_CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic"]
_ADD_CELL = """
    const cells = panel.model.sharedModel;
    cells.addCell({cell_type: "code", source: arg, metadata: {trusted: true}});
    const index = notebook.activeCellIndex = cells.cells.length - 1;
    await notebook.activeCell.ready;
"""


class KernelError(RuntimeError):
    """A cell or an expression raised in the kernel."""


class Lab:
    """One open notebook and its kernel. `open_lab` makes it.

    Attributes
    ----------
    page : playwright.sync_api.Page
        The browser tab, for gestures and screenshots.
    folder : pathlib.Path
        The notebook's folder, which is the kernel's working directory.
    """

    def __init__(self, page: Page, url: str, folder: Path) -> None:
        self.page = page
        self.folder = folder
        self._errors: list[str] = []
        page.set_default_timeout(PATIENCE * 1000)
        page.set_default_navigation_timeout(_SLOW * 1000)
        page.on("pageerror", lambda error: self._errors.append(f"page: {error.stack or error}"))
        page.on("console", self._record_console)
        page.expose_function("recordKernelError", self._record_kernel)
        page.goto(url)
        self._attach()

    @property
    def errors(self) -> list[str]:
        """Page errors, console errors, and the kernel's tracebacks and stderr so far.

        What `run` and `eval` raised is not among them. A test that expects an error
        calls ``lab.errors.clear()`` once it has seen it.
        """
        self.eval("None")  # The kernel answers in order, so earlier output has now arrived.
        return self._errors

    def start(self, code: str) -> None:
        """Append a cell and start it, without waiting for its end."""
        self._script(_ADD_CELL + 'app.commands.execute("notebook:run-cell");', code)

    def run_again(self, index: int) -> None:
        """Run a cell that is already there; -1 is the last."""
        self._script(
            """
            notebook.activeCellIndex = (arg + notebook.widgets.length) % notebook.widgets.length;
            await app.commands.execute("notebook:run-cell");
            """,
            index,
        )

    def run(self, code: str) -> Locator:
        """Append a cell, run it to its end and return its output area.

        Widgets are drawn a moment later; Playwright's locators wait for that.
        Raises `KernelError` if the cell shows a traceback.
        """
        index, tracebacks = self._script(
            _ADD_CELL
            + """
            await app.commands.execute("notebook:run-cell");
            const outputs = notebook.widgets[index].model.outputs.toJSON();
            return [index, outputs.flatMap(o => o.traceback ? [o.traceback.join("\\n")] : [])];
            """,
            code,
        )
        if tracebacks:
            raised = [_kernel_report(traceback) for traceback in tracebacks]
            self._errors[:] = [error for error in self.errors if error not in raised]
            raise KernelError("\n".join(raised))
        cell = self.page.locator(".jp-Notebook .jp-Cell").nth(index)
        return cell.locator(".jp-Cell-outputArea")

    def eval(self, expression: str) -> Any:
        """Return the value of a Python expression in the kernel, without adding a cell.

        The value travels as JSON: NaN and infinities survive, and tuples and NumPy
        arrays arrive as lists. Raises `KernelError` if the expression raises.
        """
        reply = self._script(
            """
            const request = {code: "", silent: true, user_expressions: {value: arg}};
            const reply = await session.session.kernel.requestExecute(request).done;
            return reply.content.user_expressions?.value;
            """,
            f"__import__('json').dumps(({expression}), default=lambda array: array.tolist())",
        )
        if reply is None:  # The kernel drops requests that arrive just after a failed cell.
            return self.eval(expression)
        if reply["status"] != "ok":
            raise KernelError(f"{expression}: {reply['ename']}: {reply['evalue']}")
        return json.loads(ast.literal_eval(reply["data"]["text/plain"]))

    def wait_until(self, expression: str, timeout: float = PATIENCE) -> None:
        """Poll a Python expression in the kernel until it is true, for `timeout` seconds."""
        if not poll(lambda: self.eval(f"bool({expression})"), timeout):
            raise TimeoutError("\n".join([f"Still false: {expression}", *self._errors]))

    def clear(self) -> None:
        """Remove every cell. The kernel keeps its variables."""
        self._script(
            """
            const cells = panel.model.sharedModel;
            cells.deleteCellRange(0, cells.cells.length);
            // JupyterLab refills an empty notebook a frame later, which would race with run().
            cells.addCell({cell_type: "code", metadata: {trusted: true}});
            """
        )

    def set_theme(self, theme: Literal["light", "dark"]) -> None:
        """Switch JupyterLab's theme and wait until it shows."""
        name = f"JupyterLab {theme.title()}"
        self._script('await app.commands.execute("apputils:change-theme", {theme: arg});', name)
        self.page.locator(f'body[data-jp-theme-name="{name}"]').wait_for(state="attached")
        self._wait_for_splash()

    def resize(self, width: int, height: int) -> None:
        """Set the size of the browser's viewport, in pixels."""
        self.page.set_viewport_size({"width": width, "height": height})

    def drag(
        self,
        from_xy: tuple[float, float],
        to_xy: tuple[float, float],
        steps: int = 10,
        release: bool = True,
    ) -> None:
        """Drag the mouse between two points of the viewport.

        With ``release=False`` the button stays down until ``lab.page.mouse.up()``.
        """
        mouse = self.page.mouse
        mouse.move(*from_xy)
        mouse.down()
        mouse.move(*to_xy, steps=steps)
        if release:
            mouse.up()

    def save(self) -> Path:
        """Save the notebook and return its path."""
        self._script("await panel.context.save();")
        return self.folder / _NOTEBOOK

    def reload(self) -> None:
        """Save, then reload the page. The kernel lives on, and earlier locators still work."""
        self.save()
        self.page.reload()
        self._attach()

    def restart_kernel(self) -> None:
        """Restart the kernel, leaving the cells and their outputs on the page."""
        self._script("await session.restartKernel();")
        self.eval("None")

    def _attach(self) -> None:
        """Wait for a newly loaded page's kernel, and listen to it."""
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel
                ?.connectionStatus === "connected" """,
            timeout=_SLOW * 1000,
        )
        # Errors in widget callbacks and timers reach no cell, only the kernel's broadcast.
        self._script(
            """
            await app.restored;
            app.shell.collapseLeft();
            session.iopubMessage.connect((_, {header, content}) => {
                if (header.msg_type === "error") recordKernelError(content.traceback.join("\\n"));
                if (content.name === "stderr") recordKernelError(content.text);
            });
            """
        )
        self._wait_for_splash()
        self.eval("None")

    def _wait_for_splash(self) -> None:
        """The splash screen takes the mouse until it has faded."""
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def _script(self, body: str, arg: Any = None) -> Any:
        """Run JavaScript that may use `arg`, `app`, `panel`, `notebook` and `session`."""
        # Playwright's evaluate has no time limit of its own.
        return self.page.evaluate(
            f"""arg => new Promise((resolve, reject) => {{
                setTimeout(reject, {_SLOW * 1000}, new Error("JupyterLab did not answer"));
                const app = window.jupyterapp, panel = app.shell.currentWidget;
                const notebook = panel.content, session = panel.sessionContext;
                (async () => {{ {body} }})().then(resolve, reject);
            }})""",
            arg,
        )

    def _record_console(self, message: ConsoleMessage) -> None:
        if message.type == "error":
            self._errors.append(f"console: {message.text} ({message.location['url']})")

    def _record_kernel(self, text: str) -> None:
        # Every page load asks for widgets that a new kernel does not have, and the kernel says so.
        text = re.sub(r"(?m)^No such comm\b.*\n?", "", text)
        if text.strip():
            self._errors.append(_kernel_report(text))


@contextmanager
def open_lab() -> Iterator[Lab]:
    """Start JupyterLab on loopback and headless Chromium, showing an empty notebook.

    The Chromium on PATH is used, or else Playwright's own. The user's Jupyter settings
    are neither read nor changed, and the notebook's folder is deleted on exit.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        home = Path(temporary)
        folder = _write_files(home)
        with _serve(home, folder) as url, sync_playwright() as playwright:
            chromium = shutil.which("chromium") or shutil.which("chromium-browser")
            with playwright.chromium.launch(
                executable_path=chromium, args=_CHROMIUM_FLAGS
            ) as browser:
                page = browser.new_page(viewport={"width": WINDOW[0], "height": WINDOW[1]})
                yield Lab(page, url, folder)


def _write_files(home: Path) -> Path:
    """Write JupyterLab's settings and the empty notebook; return the notebook's folder."""
    config = home / "config" / "labconfig"
    config.mkdir(parents=True)
    for name, values in _CONFIG.items():
        (config / name).write_text(json.dumps(values))
    folder = home / "notebooks"
    folder.mkdir()
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell()],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    nbformat.write(notebook, folder / _NOTEBOOK)
    return folder


@contextmanager
def _serve(home: Path, folder: Path) -> Iterator[str]:
    """Run JupyterLab with all its state under `home`, and yield the notebook's address."""
    folders = {
        "IPYTHONDIR": "ipython",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
    }
    environment = os.environ | {name: str(home / path) for name, path in folders.items()}
    environment["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # Or debugpy warns on stderr at a start.
    command = [
        sys.executable,
        "-m",
        "jupyterlab",
        "--ip=127.0.0.1",
        f"--port={free_port()}",
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--LabApp.extension_manager=readonly",
    ]
    log_path = home / "server.log"
    with (
        log_path.open("wb") as log,
        subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as server,
    ):
        try:
            poll(lambda: _address(home) or server.poll() is not None, _SLOW)
            address = _address(home)
            if address is None:
                raise RuntimeError(f"JupyterLab did not start:\n{log_path.read_text('utf-8')}")
            yield address
        finally:
            server.terminate()
            with suppress(subprocess.TimeoutExpired):
                server.wait(PATIENCE)
            server.kill()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _address(home: Path) -> str | None:
    """The notebook's address, once the server has written down its port and token."""
    for path in home.glob("runtime/jpserver-*.json"):
        with suppress(json.JSONDecodeError):  # The file may be half written.
            info = json.loads(path.read_text("utf-8"))
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", info["port"])):
                return f"{info['url']}lab/tree/{_NOTEBOOK}?token={info['token']}"
    return None


def poll(condition: Callable[[], object], timeout: float) -> bool:
    """Say whether `condition` became true within `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _kernel_report(text: str) -> str:
    """Label the kernel's output and drop its terminal colours."""
    return "kernel: " + re.sub(r"\x1b\[[\d;]*m", "", text)
