import shutil

import pytest

from tunegraph import report

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on PATH")


@pytest.fixture(scope="module")
def browser(good, failed, search, chip):
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def visit(browser, store):
    """Opens the report that a run left. It must ask for nothing else, and raise no complaint."""
    page, trouble = browser.new_page(viewport={"width": 1100, "height": 800}), []
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))

    def opened(run):
        page.goto(report.default_path(store, run.id).as_uri())
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return page

    yield opened
    page.close()
    assert trouble == []


def test_a_good_run_leads_with_what_changed_and_draws_every_fit_on_labelled_axes(visit, good):
    page = visit(good)
    assert page.locator("h1").inner_text() == "Fully calibrate Q1 complete"
    box = page.locator("#changes").bounding_box()
    assert box["y"] + box["height"] < 800
    assert f"{good.parameters['Q1']['frequency'] / 1e9:.8f}"[:6] in page.locator("#changes").inner_text()
    assert "not hardware" in page.locator("#truth").inner_text()
    assert page.locator("#step-1 .axis").all_text_contents()[0] == "delay (µs)"
    for step in good.steps:
        chart = page.locator(f"#step-{step.number} .chart").first
        frame = chart.locator(".frame").bounding_box()
        assert all(chart.locator(".axis").all_text_contents())
        for kind in (".points", ".line"):
            drawn = chart.locator(kind).first.bounding_box()
            assert 0.8 * frame["width"] < drawn["width"] < 1.1 * frame["width"]
    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_failed_run_says_why_and_shows_its_title_as_text(visit, failed):
    page = visit(failed)
    assert page.locator("h1").inner_text().startswith("<script>alert(1)</script> <b>Check</b> \ufffd[31m")
    assert page.locator("script, h1 b").count() == 0
    header = page.locator("header").inner_text()
    assert "no_signal" in header and f"tunegraph retry {failed.id}" in header
    page.locator(".chip a.failed").first.click()
    assert "noise" in page.locator(":target li.failed").first.inner_text()


def test_a_search_shows_its_map_and_tomography_its_matrices(visit, search):
    page = visit(search)
    assert "frequency (GHz)" in page.locator(".highlight .chart .axis").first.text_content()
    assert page.locator(".highlight .chart .points").first.get_attribute("d").count("h0") == 1
    assert page.locator("#step-1 .chart").count() == 0
    assert page.locator(".highlight .matrix").first.is_visible()


def test_a_chip_starts_folded_and_its_map_leads_to_each_qubit(visit, chip):
    page = visit(chip)
    tiles = page.locator(".chip a")
    assert tiles.count() == 100
    assert page.locator(".chart:visible").count() == 0
    first, below = (tiles.nth(n).bounding_box() for n in (0, 10))
    assert first["x"] == below["x"] and first["y"] < below["y"]

    def brightness(n):
        fill = tiles.nth(n).locator("rect").evaluate("tile => getComputedStyle(tile).fill")
        return sum(map(int, fill[4:-1].split(",")))

    assert brightness(0) > brightness(49) > brightness(99)
    assert "Q37" in page.locator(".target > summary").first.inner_text()
    tiles.nth(57).click()
    playwright.expect(page.locator(":target .chart").first).to_be_in_viewport()
    assert "Q58" in page.locator(":target summary").first.inner_text()
