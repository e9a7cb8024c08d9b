// A track for each pipe of each core, on a canvas that zooms and pans.

function tracksOf(profile) {
    const byName = new Map();
    profile.cores.forEach((core, number) => {
        for (const pipe of Object.keys(core.busy_us))
            byName.set(`${number} ${pipe}`, { label: `${core.kind} ${core.index}  ${pipe.slice(4)}`, number, pipe, slices: [] });
    });
    const flat = profile.timeline.slices;
    for (let i = 0; i < flat.length; i += 4) {
        const line = profile.lines[flat[i + 1]];
        byName.get(`${flat[i]} ${line.pipe}`)?.slices.push({ line, begin: flat[i + 2] / 1e4, end: (flat[i + 2] + flat[i + 3]) / 1e4 });
    }
    return [...byName.values()].filter((track) => track.slices.length);
}

function timelinePart(report, profile) {
    if (!profile.timeline?.slices.length) return null;
    const rowHeight = 16, axisHeight = 20, gutter = 130;
    const tracks = tracksOf(profile);
    const last = Math.max(...tracks.map((track) => track.slices.at(-1).end));
    const axis = element("canvas", {});
    const canvas = element("canvas", { tabindex: 0, role: "img", "aria-label": "Timeline of the pipes" });
    const range = element("span", { class: "range faint" });
    const readout = element("pre", { class: "readout" });
    let from = 0, span = last;

    const perUs = () => (canvas.clientWidth - gutter) / span;
    const timeAt = (x) => from + (x - gutter) / perUs();
    const xOf = (us) => gutter + (us - from) * perUs();
    const colour = (name) => getComputedStyle(canvas).getPropertyValue(name);

    function penOf(target, height) {
        target.width = target.clientWidth * devicePixelRatio;
        target.height = height * devicePixelRatio;
        target.style.height = `${height}px`;
        const pen = target.getContext("2d");
        pen.scale(devicePixelRatio, devicePixelRatio);
        pen.font = "11px system-ui, sans-serif";
        pen.textBaseline = "middle";
        return pen;
    }

    function drawAxis() {
        const pen = penOf(axis, axisHeight);
        const power = 10 ** Math.floor(Math.log10(span / 4));
        const step = power * [1, 2, 5, 10].find((factor) => span / (power * factor) <= 10);
        pen.fillStyle = colour("--faint");
        for (let tick = Math.ceil(from / step); tick * step <= from + span; ++tick) {
            pen.fillRect(xOf(tick * step), 6, 1, axisHeight);
            pen.fillText(`${+(tick * step).toPrecision(10)} µs`, xOf(tick * step) + 4, 10);
        }
    }

    function draw() {
        drawAxis();
        const pen = penOf(canvas, tracks.length * rowHeight);
        const [panel, faint] = [colour("--panel"), colour("--faint")];
        const scale = perUs(), width = canvas.clientWidth;
        tracks.forEach((track, row) => {
            const y = row * rowHeight;
            pen.fillStyle = panel;
            if (track.number % 2) pen.fillRect(0, y, width, rowHeight);
            pen.fillStyle = faint;
            pen.fillText(track.label, 4, y + rowHeight / 2);
            for (const slice of track.slices) {
                if (slice.end < from || slice.begin > from + span) continue;
                const left = gutter + Math.max(slice.begin - from, 0) * scale;
                const length = Math.min(gutter + (slice.end - from) * scale, width) - left;
                pen.fillStyle = pipeColour(track.pipe);
                pen.fillRect(left, y + 1, length > 4 ? length - 1 : Math.max(length, 0.2), rowHeight - 2);
                if (length < 7 * slice.line.call.length + 8) continue;
                pen.fillStyle = "#fff";
                pen.fillText(slice.line.call, left + 4, y + rowHeight / 2);
            }
        });
        range.textContent = ` ${timeText(from)} to ${timeText(from + span)}`;
    }

    function show(newFrom, newSpan) {
        span = newSpan;
        from = Math.max(0, Math.min(newFrom, last - span));
        draw();
    }
    function zoom(factor, centre = from + span / 2) {
        const newSpan = Math.min(last, Math.max(0.01, span * factor));
        show(centre - ((centre - from) * newSpan) / span, newSpan);
    }

    canvas.addEventListener("wheel", (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        zoom(event.deltaY < 0 ? 0.7 : 1 / 0.7, timeAt(event.offsetX));
    });
    canvas.addEventListener("dblclick", (event) => zoom(0.25, timeAt(event.offsetX)));
    canvas.addEventListener("keydown", (event) => {
        const actions = { "+": () => zoom(0.5), "-": () => zoom(2), ArrowLeft: () => show(from - span / 5, span), ArrowRight: () => show(from + span / 5, span) };
        actions[event.key]?.();
    });
    canvas.addEventListener("pointermove", (event) => {
        if (event.buttons === 1) return show(from - event.movementX / perUs(), span);
        const track = tracks[Math.floor(event.offsetY / rowHeight)];
        const time = timeAt(event.offsetX);
        const slice = track?.slices.find((one) => one.end >= time && one.begin <= time + 1 / perUs());
        readout.textContent = !slice ? "" :
            `${slice.line.call} on ${track.label}, at ${timeText(slice.begin)} for ${timeText(slice.end - slice.begin)}\n` +
            `${placeText(slice.line)}  ${sourceText(report, slice.line)}`;
    });
    new ResizeObserver(() => canvas.clientWidth && draw()).observe(range.ownerDocument.querySelector("main"));

    const button = (label, action) => Object.assign(element("button", {}, label), { onclick: action });
    const leftOut = profile.timeline.left_out;
    return part("timeline", "Timeline",
        element("p", {}, button("Zoom in", () => zoom(0.5)), " ", button("Zoom out", () => zoom(2)), " ", button("Fit", () => show(0, last)), range,
            element("span", { class: "faint" }, ". Ctrl and the wheel, or a double click, zoom; dragging pans.")),
        leftOut ? element("p", { class: "left-out" },
            `This is the start of the launch: the last ${countText(leftOut, "slice")} are left out. The figures cover all of it.`) : null,
        axis, element("div", { class: "tracks" }, canvas), readout);
}
