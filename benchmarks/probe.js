// Runs in JupyterLab's page, so that no round trip to Playwright is in any timing.
() => {
  const panel = window.jupyterapp.shell.currentWidget;
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));
  const lastOutput = () => [...document.querySelectorAll(".jp-Cell-outputArea")].pop();

  // Bytes from the kernel: what widgets say, and the same with Jupyter's message headers.
  const traffic = { payload: 0, wire: 0 }, encoder = new TextEncoder();
  panel.sessionContext.iopubMessage.connect((_, { buffers = [], ...message }) => {
    const binary = buffers.reduce((sum, buffer) => sum + buffer.byteLength, 0);
    const size = (part) => encoder.encode(JSON.stringify(part)).length + binary;
    traffic.payload += size(message.content);
    traffic.wire += size(message);
  });

  // Run a cell. Return the milliseconds until the frame after `selector` matches `count` times.
  async function paint({ code, selector, count }) {
    const cells = panel.model.sharedModel;
    cells.addCell({ cell_type: "code", source: code, metadata: { trusted: true } });
    panel.content.activeCellIndex = cells.cells.length - 1;
    await panel.content.activeCell.ready;
    await pause(500);
    traffic.payload = traffic.wire = 0;
    const began = performance.now();
    const run = window.jupyterapp.commands.execute("notebook:run-cell");
    while (lastOutput().querySelectorAll(selector).length < count) {
      if (performance.now() - began > 110000) throw new Error(`Nothing painted: ${code}`);
      await new Promise(requestAnimationFrame);
    }
    await new Promise(requestAnimationFrame);
    const ms = performance.now() - began;
    await run;
    await pause(2500); // The picture for saved notebooks follows, and counts as traffic.
    return { ms, ...traffic };
  }

  // Move the pointer at 60 Hz. A slow pass first learns what `watch` shows after each move, so
  // each move's latency is the time until the page shows it or a later one, queues included.
  async function sweep({ grab, watch, reach, moves, press, patience }) {
    const target = lastOutput().querySelector(grab);
    target.scrollIntoView({ block: "center" });
    const box = target.getBoundingClientRect();
    const start = press ? [box.x + box.width / 2, box.y + box.height / 2] : [box.x + 4, box.y + 4];
    const [across, down] = press ? [reach, 0] : [box.width * reach, box.height * reach];
    const fire = (type, move) => {
      const [clientX, clientY] = [start[0] + (across * move) / moves, start[1] + (down * move) / moves];
      const options = { bubbles: true, cancelable: true, view: window, buttons: +press };
      target.dispatchEvent(new MouseEvent(type, { ...options, clientX, clientY }));
    };
    let state = "", seen = [];
    const observer = new MutationObserver(() => {
      const element = lastOutput().querySelector(watch), now = element?.src ?? element?.textContent;
      if (now && now !== state) seen.push([(state = now), performance.now()]);
    });
    observer.observe(lastOutput(), { subtree: true, childList: true, characterData: true });
    const settle = async () => {
      for (let count = -1; count !== seen.length; await pause(patience)) count = seen.length;
    };

    if (press) fire("mousedown", 0);
    const states = [];
    for (let move = 1; move <= moves; move++) {
      const [before, began] = [state, performance.now()];
      fire("mousemove", move);
      while (state === before && performance.now() - began < patience) await pause(5);
      states[move] = state;
    }
    const latencies = [], bytes = [];
    for (let pass = 0; pass < 2; pass++) {
      fire("mousemove", 1);
      await settle();
      [seen, traffic.payload, traffic.wire] = [[], 0, 0];
      const began = performance.now(), sent = (move) => began + (move * 1000) / 60;
      // As with a real mouse, the page hears of the latest position once a frame. A move that a
      // slow frame swallows is still timed from when it was due.
      for (let move = 1; move < moves; ) {
        await new Promise(requestAnimationFrame);
        const due = Math.min(moves, Math.floor(((performance.now() - began) * 60) / 1000));
        if (due > move) fire("mousemove", (move = due));
      }
      await settle();
      for (let move = 2; move <= moves; move++) {
        const shown = seen.find(([text, at]) => at > sent(move) && states.lastIndexOf(text) >= move);
        if (shown && states[move] !== states[move - 1]) latencies.push(shown[1] - sent(move));
      }
      bytes.push([traffic.payload / seen.length, traffic.wire / seen.length]);
    }
    if (press) fire("mouseup", moves);
    observer.disconnect();
    return { latencies, payload: bytes[0][0], wire: bytes[0][1] };
  }

  window.probe = { paint, sweep };
}
