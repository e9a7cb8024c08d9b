// The estimate for each launch, and where its time goes.

function advicePart(report, profile) {
    const cards = profile.advice.map((advice) =>
        element("div", { class: "card" },
            element("p", {}, element("strong", {}, advice.rule), " at ", shortPlace(advice), ` could save up to ${timeText(advice.gain_us)}`),
            element("pre", {}, sourceText(report, advice)),
            element("p", { class: "faint" }, `Evidence: ${advice.evidence}`), element("p", {}, `Fix: ${advice.fix}`)));
    return cards.length ? part("advice", "Advice", cards) : null;
}

function pipesPart(profile) {
    const rows = Object.entries(profile.pipes).map(([name, pipe]) =>
        [`${name}_ratio`, pipe.ratio.toFixed(2), bar(pipe.ratio, pipeColour(name)), timeText(pipe.us)]);
    const longest = Math.max(...profile.cores.map((core) => core.us));
    const step = 480 / Math.max(profile.cores.length, 24);
    const cores = profile.cores.map((core, i) =>
        shape("rect", { x: i * step, y: 50 - (50 * core.us) / longest, width: step * 0.8, height: (50 * core.us) / longest,
                        fill: pipeColour(core.kind === "cube" ? "aic_mac" : "aiv_vec") },
              shape("title", {}, `${core.kind} core ${core.index}: ${timeText(core.us)}`)));
    return part("pipes", "Pipes and cores", table(["Pipe", "#Share", "", "#Busy"], rows),
        element("p", { class: "faint" }, `Time on each core, up to ${timeText(longest)}:`),
        shape("svg", { viewBox: "0 0 480 50", role: "img", "aria-label": "Time on each core" }, cores));
}

function linesPart(report, profile) {
    const shown = profile.lines.slice(0, 200);
    const most = Math.max(...shown.map((line) => line.us));
    const rows = shown.map((line) => [timeText(line.us), bar(line.us / most, pipeColour(line.pipe)), line.pipe, line.calls.toLocaleString("en"),
        shortPlace(line), element("code", {}, sourceText(report, line) || line.call)]);
    return part("lines", "Source lines", table(["#Mean core", "", "Pipe", "#Calls", "Line", "Source"], rows),
        shown.length < profile.lines.length ? element("p", { class: "faint" }, `The ${profile.lines.length - shown.length} cheapest are left out.`) : null);
}

function buffersPart(report, profile) {
    const maps = profile.memories.flatMap((memory) => {
        const block = (offset, bytes, colour, title) => element("div", { title,
            style: `left:${(100 * offset) / memory.capacity}%;width:${(100 * bytes) / memory.capacity}%;background:${colour}` });
        const buffers = memory.buffers.map((buffer) => block(buffer.offset, buffer.bytes, `hsl(${(buffer.line * 47) % 360} 55% 52%)`,
            `${sizeText(buffer.bytes)} at offset ${buffer.offset}\n${placeText(buffer)}  ${sourceText(report, buffer)}`));
        return [element("p", {}, `${memory.name}: ${sizeText(memory.peak_bytes)} of ${sizeText(memory.capacity)}`),
                element("div", { class: "bar map" }, block(0, memory.peak_bytes, "var(--rule)", "In use"), buffers)];
    });
    return maps.length ? part("buffers", "Buffers", maps, element("p", { class: "faint" }, "A colour stands for the line that made the buffer. Point at one to see it.")) : null;
}

function launchParts(report, launch) {
    const { profile } = launch;
    const { read_bytes: read, written_bytes: written, l2_hit_bytes: hits } = profile.traffic;
    return [
        element("p", { class: "headline" }, "An estimated ", element("strong", { id: "estimate" }, timeText(launch.estimated_us)), ` on ${profile.soc}, bound by ${profile.bound}`),
        element("p", { class: "faint" }, `${sizeText(read)} read (${Math.round((100 * hits) / (read || 1))}% from L2) and ${sizeText(written)} written. The times come from a model, not from a device.`),
        advicePart(report, profile),
        element("div", { class: "columns" }, pipesPart(profile), rooflinePart(launch)),
        timelinePart(report, profile), linesPart(report, profile), buffersPart(report, profile),
    ].filter((node) => node !== null);
}

sections.push((report) => {
    const launches = (report.launches ?? []).map((launch, i) => ({ ...launch, number: i + 1 })).filter((launch) => launch.profile);
    if (!launches.length) return null;
    const choice = element("select", { "aria-label": "Launch" }, launches.map((launch) =>
        element("option", {}, `${launch.number}. ${launch.kernel} on ${countText(launch.blocks, "block")}: ${timeText(launch.estimated_us)}`)));
    const body = element("div", {});
    choice.onchange = () => body.replaceChildren(...launchParts(report, launches[choice.selectedIndex]));
    choice.selectedIndex = launches.reduce((slowest, launch, i) => (launch.estimated_us > launches[slowest].estimated_us ? i : slowest), 0);
    choice.onchange();
    const leftOut = (report.launches_left_out ?? 0) + report.launches.length - launches.length;
    return part("launches", "Launches", element("p", {}, choice,
        leftOut ? element("span", { class: "faint" }, ` ${leftOut} more were stopped, or were no slower than one of these, and are left out.`) : null), body);
});
