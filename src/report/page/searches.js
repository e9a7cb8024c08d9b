// The results of `ascsim tune` and `ascsim sweep`.

function paramsText(params) {
    return Object.entries(params).map(([name, value]) => `${name}=${value}`).join(" ");
}

// Time against one parameter's values. Rejected candidates sit on the top edge.
function parameterPlot(name, values, candidates) {
    const times = candidates.filter((one) => one.valid).map((one) => Math.log(one.estimated_us));
    const [low, high] = [times.reduce((a, b) => Math.min(a, b)), times.reduce((a, b) => Math.max(a, b))];
    const step = 440 / values.length;
    const x = (value) => 80 + step * (values.indexOf(value) + 0.5);
    const y = (us) => 170 - (135 * (Math.log(us) - low)) / (high - low || 1);
    const label = (atX, atY, text, anchor) => shape("text", { x: atX, y: atY, "text-anchor": anchor }, text);
    const drawn = [label(72, 16, "rejected", "end"), label(300, 208, name, "middle")];
    for (const us of [low, (low + high) / 2, high].map(Math.exp))
        drawn.push(shape("line", { x1: 80, x2: 520, y1: y(us), y2: y(us), stroke: "var(--rule)" }), label(72, y(us) + 4, timeText(us), "end"));
    drawn.push(...values.filter((_, i) => i % Math.ceil(values.length / 10) === 0).map((value) => label(x(value), 192, value, "middle")));
    const dots = candidates.map((one, i) =>
        shape("circle", { cx: x(one.params[name]) + ((i % 7) - 3) * Math.min(step / 16, 4), cy: one.valid ? y(one.estimated_us) : 12, r: 3.5, opacity: 0.75,
                          fill: !one.valid ? "var(--bad)" : one.close_to_best ? pipeColour("aiv_vec") : "var(--accent)" },
              shape("title", {}, `${paramsText(one.params)}: ${one.valid ? timeText(one.estimated_us) : one.reason}`)));
    return shape("svg", { viewBox: "0 0 530 215", role: "img", "aria-label": `Estimated time against ${name}` }, drawn, dots);
}

sections.push(({ tuning }) => {
    if (!tuning) return null;
    const { candidates, best, space } = tuning;
    const slowest = candidates.reduce((most, one) => Math.max(most, one.estimated_us ?? 0), 0);
    const rows = candidates.map((one) => [
        element("code", { style: "white-space: nowrap" }, paramsText(one.params)), one.valid ? timeText(one.estimated_us) : "",
        one.valid ? bar(one.estimated_us / slowest) : "", one.valid ? (one.close_to_best ? "too close to the best to tell" : "") : one.reason]);
    if (best) rows[0][3] = "best";
    return part("tuning", "Tuning",
        element("p", { class: "headline" }, best ? `${paramsText(best)} is estimated at ${timeText(candidates[0].estimated_us)}` : "No candidate is valid"),
        element("div", { class: "columns" }, best ? Object.entries(space).map(([name, values]) => parameterPlot(name, values, candidates)) : []),
        table(["Candidate", "#Estimate", "", "Verdict"], rows));
});

sections.push(({ sweep }) => {
    if (!sweep) return null;
    return part("sweep", "Sweep",
        element("p", { class: "headline" }, `${sweep.passed} passed, ${sweep.failed} failed and ${sweep.refused} were refused`),
        element("p", { class: "faint" }, `Tiling keys reached: ${Object.keys(sweep.keys).join(", ")}`),
        sweep.failures.map((failure) => element("div", { class: "card error" },
            element("p", {}, element("strong", {}, failure.kind), ` in ${countText(failure.count, "case")}`),
            element("pre", {}, failure.message), element("pre", {}, failure.command))));
});
