"""`ascsim profile`, its trace, its page in a real browser, and `ascsim compare`."""

import json
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CANDIDATE = ROOT / "tests/python/programs/candidate.asc"
MARKUP = "</script><img src=x onerror=document.title=1>"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("scripts/setup.sh --browser installs Chromium")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for argument in ("--headless", "--no-sandbox", "--disable-background-networking", "--window-size=1200,900"):
        options.add_argument(argument)
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def text_of(browser, selector):
    return browser.find_element("css selector", selector).text


def profile(work, *options, blocks=8, tile=4096):
    return work.ascsim("profile", CANDIDATE, *options, "--", "copy", blocks, tile, 1)


def test_the_summary_and_the_trace(work):
    said = profile(work, "--trace", "trace.json").stderr
    assert all(text in said for text in ["an estimated", "aiv_mte2_ratio", "peak use: UB", "[single-buffer]"])
    events = json.loads((work.folder / "trace.json").read_text())["traceEvents"]
    copies = [event for event in events if event["ph"] == "X" and event["name"] != "copy"]
    assert (len(copies), len({(event["pid"], event["tid"]) for event in copies})) == (2 * 512, 2 * 8)
    starts, ends = ({event["id"] for event in events if event["ph"] == phase} for phase in "sf")
    assert starts == ends != set()


def test_a_long_timeline_says_what_it_leaves_out(work):
    profile(work, "--trace", "trace.json", "--html", "page.html", tile=8)
    assert "left out" in (work.folder / "trace.json").read_text()
    assert (work.folder / "trace.json").stat().st_size < 64 << 20
    assert (work.folder / "page.html").stat().st_size < 4 << 20


def test_a_slower_kernel_is_noticed(work):
    for blocks in (4, 8):
        profile(work, "--report", f"{blocks}.json", blocks=blocks)
    assert "copy  SLOWER" in work.ascsim("compare", "8.json", "4.json", status=1).stdout
    work.ascsim("compare", "8.json", "4.json", "--tolerance", "150")
    work.write("saved.json", (work.folder / "8.json").read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert "SLOWER" not in work.ascsim("compare", "4.json", "saved.json").stdout
    work.ascsim("run", CANDIDATE, "--report", "plain.json", "--", "copy", 8, 4096, 1)
    assert "plain.json has no estimate" in work.ascsim("compare", "8.json", "plain.json", status=2).stderr
    assert "is not a report" in work.ascsim("compare", CANDIDATE, "8.json", status=2).stderr


def test_the_page_shows_the_run_and_keeps_text_as_text(work, browser):
    text = CANDIDATE.read_text().replace("queue.FreeTensor(local);", "queue.FreeTensor(local); Abs(local, local, 8);")
    work.write("<i>.asc", text.replace("tile);\n", f"tile);  // {MARKUP}\n"))
    work.ascsim("profile", "<i>.asc", "--html", "page.html", "--", "copy", 8, 4096, 1, status=66)
    browser.get((work.folder / "page.html").as_uri())
    assert "use-after-free" in text_of(browser, "#diagnostics")
    assert MARKUP in text_of(browser, "#launches")
    assert "<i>.asc" in text_of(browser, "#launches")
    assert not browser.find_elements("css selector", "img, i")
    assert browser.find_elements("css selector", "#roofline circle")
    assert browser.find_elements("css selector", ".bar.map > div")

    def picture():
        return browser.execute_script("return document.querySelector('.tracks canvas').toDataURL()")

    whole = picture()
    zoom_in, _, fit = browser.find_elements("css selector", "#timeline button")
    zoom_in.click()
    assert picture() != whole
    fit.click()
    assert picture() == whole
    assert browser.get_log("browser") == []


def test_the_page_plots_a_tuning(work, browser):
    params = ["--param", f"WAY=copy,{MARKUP}", "--param", "B=4,8"]
    work.ascsim("tune", CANDIDATE, *params, "--html", "page.html", "--", "{WAY}", "{B}", "4096", "1")
    browser.get((work.folder / "page.html").as_uri())
    assert "WAY=copy B=8 is estimated at" in text_of(browser, "#tuning")
    assert MARKUP in text_of(browser, "#tuning table")
    assert len(browser.find_elements("css selector", "#tuning circle")) == 2 * 4
    assert browser.get_log("browser") == []


def test_scripts_that_call_msprof_get_the_estimate(work):
    work.ascsim("build", CANDIDATE, "-o", "program")
    for command in ("--application='./program copy 8 4096 1' --output=.", "op --output=. ./program copy 8 4096 1"):
        assert "an estimated" in work.shell(f"msprof {command}").stderr
    assert "takes the program" in work.shell("msprof --output=.", status=2).stderr
