// The faults that the run found.
sections.push((report) => {
    if (!report.diagnostics) return null;
    const cards = report.diagnostics.map((found) =>
        element("div", { class: `card ${found.severity}` },
            element("p", {}, element("strong", {}, `${found.severity} [${found.kind}] `), found.message),
            found.locations.flatMap((place) => [
                element("p", { class: "faint" }, `${placeText(place)}: ${place.label ?? ""}`),
                element("pre", {}, sourceText(report, place)),
            ]),
            (found.notes ?? []).map((note) => element("p", { class: "faint" }, note)),
            element("p", { class: "faint" }, `Seen ${countText(found.count, "time")}`),
            found.fix ? element("p", {}, `Fix: ${found.fix}`) : null));
    return part("diagnostics", "Diagnostics", cards.length ? cards : element("p", {}, "No faults were reported."));
});
