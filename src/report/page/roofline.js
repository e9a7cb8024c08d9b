// Each unit's rate against its operations for a byte of GM traffic, under the limits of the chip.

function rooflinePart(launch) {
    const { arithmetic, traffic } = launch.profile;
    const bytes = traffic.read_bytes + traffic.written_bytes;
    const units = Object.entries(arithmetic).map(([name, unit]) => ({
        name, peak: unit.peak_per_second, intensity: unit.operations / bytes, rate: (unit.operations / launch.estimated_us) * 1e6 }));
    if (!units.length || !bytes) return part("roofline", "Roofline", element("p", { class: "faint" }, "It needs both arithmetic and copies, and this launch lacks one."));

    const slopes = [["memory", traffic.memory_gb_per_second * 1e9], ["L2", traffic.l2_gb_per_second * 1e9]];
    const top = Math.max(...units.map((unit) => unit.peak));
    const decades = (values) => [Math.floor(Math.log10(Math.min(...values) / 2)), Math.ceil(Math.log10(Math.max(...values) * 2))];
    const [x0, x1] = decades([...units.flatMap((unit) => [unit.intensity, unit.peak / slopes[1][1]]), top / slopes[0][1]]);
    const [y0, y1] = decades([...units.map((unit) => unit.rate), slopes[0][1] * 10 ** x0 * 2, top]);
    const x = (value) => 56 + ((Math.log10(value) - x0) / (x1 - x0)) * 450;
    const y = (value) => 230 - ((Math.log10(value) - y0) / (y1 - y0)) * 220;
    const line = (ax, ay, bx, by, stroke, width = 1) => shape("line", { x1: x(ax), y1: y(ay), x2: x(bx), y2: y(by), stroke, "stroke-width": width });
    const label = (atX, atY, text, anchor = "start") => shape("text", { x: atX, y: atY, "text-anchor": anchor }, text);
    const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

    const drawn = [];
    for (let power = x0; power <= x1; ++power)
        drawn.push(line(10 ** power, 10 ** y0, 10 ** power, 10 ** y1, "var(--rule)"), label(x(10 ** power), 244, short(10 ** power), "middle"));
    for (let power = y0; power <= y1; ++power)
        drawn.push(line(10 ** x0, 10 ** power, 10 ** x1, 10 ** power, "var(--rule)"), label(50, y(10 ** power) + 4, short(10 ** (power - 12)), "end"));
    for (const [name, rate] of slopes) {
        const middle = Math.sqrt((10 ** x0 * top) / rate);
        drawn.push(line(10 ** x0, rate * 10 ** x0, top / rate, top, "var(--faint)", 1.5),
                   name === "L2" ? label(x(middle) - 8, y(rate * middle), name, "end") : label(x(middle) + 10, y(rate * middle) + 8, name));
    }
    for (const unit of units) {
        const colour = pipeColour(unit.name === "cube" ? "aic_mac" : "aiv_vec");
        drawn.push(line(unit.peak / slopes[1][1], unit.peak, 10 ** x1, unit.peak, colour, 2), label(504, y(unit.peak) - 5, `${unit.name} peak`, "end"),
                   shape("circle", { cx: x(unit.intensity), cy: y(unit.rate), r: 5, fill: colour },
                         shape("title", {}, `${unit.name}: ${short(unit.rate / 1e12)} TOP/s at ${short(unit.intensity)} a byte`)));
    }
    return part("roofline", "Roofline", shape("svg", { viewBox: "0 0 530 250", role: "img", "aria-label": "Roofline" }, drawn),
        element("p", { class: "faint" }, "TOP/s against operations for each byte copied to or from GM. Work counts as the operations on half that its cycles could hold."));
}
