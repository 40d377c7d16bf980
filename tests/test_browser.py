"""Pictures and widgets as a reader meets them, in real JupyterLab."""

import os
import re

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tools import lab
from tools.run_notebooks import METADATA, NOTEBOOKS

pytestmark = pytest.mark.skipif(
    not (lab.find_chromium() or os.environ.get("POCKETLIB_REQUIRE_BROWSER")),
    reason="no browser: put chromium on the PATH, or name one in POCKETLIB_CHROMIUM",
)
expect.set_options(timeout=30_000)
START = NOTEBOOKS / "00-start-here.ipynb"
CELLS = [
    "import pocketlib as pl\nX, y = pl.datasets.five_points()\n"
    "run = pl.pocket(X, y, order='cyclic', bias=False, max_updates=20)",
    "pl.animate(run, fps=10, alt='A film.')",
    "pl.explore(run, at=0, alt='An explorer.')",
    "pl.sliders(lambda b, side: pl.plot.line([b, side, 1]), 'A line.', "
    "b=(-1, 1, 0.1, 0), side=[1, -1])",
    "pl.plot.show(pl.plot.data(X, y), alt='A still.')",
]
FILM, EXPLORER, SLIDERS = range(3)


@pytest.fixture(scope="module")
def sampler(tmp_path_factory):
    """A notebook with one figure of each kind."""
    path = tmp_path_factory.mktemp("browser") / "sampler.ipynb"
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), path)
    return path


def figure(page, place):
    return page.locator(".jp-CodeCell").nth(place + 1).locator(".pocketlib-screen")


def press(part, name):
    part.get_by_role("button", name=name, exact=True).press("Enter")


def tab_to(control):
    for _ in range(20):
        control.page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    pytest.fail("The Tab key does not reach it.")


def moves(picture):
    first = picture.screenshot()
    return any(
        picture.page.wait_for_timeout(300) or picture.screenshot() != first for _ in range(20)
    )


def test_lesson_zero_moves_at_once_and_one_click_breaks_pla():
    with lab.session(START) as jupyter:
        page = jupyter.page
        saved = page.get_by_alt_text("Animation of Adelie")
        expect(saved).to_be_in_viewport(ratio=1)
        assert moves(saved)

        jupyter.run_all()
        expect(page.get_by_role("link", name="Go back to the top")).to_be_in_viewport()
        page.get_by_role("link", name="Go back to the top").click()
        expect(page.get_by_role("button", name="pause")).to_be_in_viewport()
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0

        explorer = page.locator(".pocketlib-screen", has_text="undo clicks")
        expect(explorer).to_contain_text("no mistakes are left")
        explorer.get_by_role("slider", name="step").press("Home")
        expect(explorer).to_contain_text("Step 0:")

        # Two points of opposite label in one place leave no line that is right on both.
        picture = explorer.locator("img")
        box = picture.bounding_box()
        for choice in ("adds a −1 point", "adds a +1 point"):
            explorer.get_by_label("a click").select_option(label=choice)
            picture.click(position={"x": box["width"] * 0.2, "y": box["height"] * 0.45})
        expect(explorer).to_contain_text("Row 41 is new. Step 200:")
        expect(explorer.get_by_role("slider", name="step")).to_have_value("200")


@pytest.mark.slow
def test_a_saved_notebook_reopens_with_its_pictures_and_comes_back_to_life(sampler):
    with lab.session(sampler) as jupyter:
        page, alts = jupyter.page, ("A film.", "An explorer.", "A line.", "A still.")
        jupyter.run_all()
        expect(page.locator(".pocketlib-screen")).to_have_count(3)
        jupyter.save()
        jupyter.reopen()
        for alt in alts:
            expect(page.get_by_alt_text(alt)).to_be_visible()
        expect(page.get_by_text("To make it live")).to_have_count(3)
        assert moves(page.get_by_alt_text("A film."))
        exported, _ = HTMLExporter().from_filename(jupyter.notebook)
        assert re.findall(r'<img alt="(.*?)"', exported) == list(alts)

        jupyter.run_all()
        expect(page.locator(".pocketlib-screen")).to_have_count(3)
        expect(page.get_by_text("To make it live")).to_have_count(0)


@pytest.mark.slow
def test_every_control_works_by_keyboard_in_a_narrow_dense_window(sampler):
    with lab.session(sampler, width=700, device_scale_factor=2) as jupyter:
        page = jupyter.page
        page.evaluate("jupyterapp.shell.collapseLeft()")
        jupyter.run_all()
        explorer, sliders = figure(page, EXPLORER), figure(page, SLIDERS)

        expect(explorer).to_contain_text("Step 0:")
        page.locator(".jp-CodeCell").nth(EXPLORER + 1).focus()
        tab_to(explorer.get_by_label("data"))
        page.keyboard.press("ArrowDown")
        expect(explorer.locator("img")).to_have_attribute("alt", re.compile("on 40 rows"))
        page.keyboard.press("x")
        expect(explorer.locator("img")).to_have_attribute("alt", re.compile("on 60 rows"))
        assert page.locator(".jp-CodeCell").count() == len(CELLS)

        explorer.get_by_label("or pick row").press("ArrowDown")
        expect(explorer.locator(".pocketlib-ring")).to_be_visible()
        for key in ("Tab", "Enter"):
            page.keyboard.press(key)
        expect(explorer).to_contain_text("Row 1 is now")
        for key in ("Tab", "1", "Tab", "2", "Tab", "Space"):
            page.keyboard.press(key)
        expect(explorer.get_by_label("or pick row")).to_contain_text("60: (1, 2), −1")

        for _ in range(3):
            sliders.get_by_role("slider", name="b").press("ArrowRight")
        for key in ("Tab", "ArrowDown"):
            page.keyboard.press(key)
        expect(sliders.get_by_alt_text("weights [0.3, -1.0, 1.0]")).to_be_visible()

        for part in page.locator(".pocketlib-screen :is(button, input, select, img):visible").all():
            box = part.bounding_box()
            assert box["x"] >= 0 and box["x"] + box["width"] <= 700
        for picture in page.locator(".jp-OutputArea img").all():
            assert picture.evaluate("image => image.naturalWidth / image.width") > 1.99


@pytest.mark.slow
def test_without_its_kernel_a_film_still_steps_and_a_control_says_what_to_do(sampler):
    with lab.session(sampler) as jupyter:
        jupyter.run_all()
        film, explorer = figure(jupyter.page, FILM), figure(jupyter.page, EXPLORER)
        expect(explorer).to_contain_text("Step 0:")
        jupyter.restart_kernel()

        assert moves(film.locator("img"))
        press(film, "pause")
        assert not moves(film.locator("img"))
        film.get_by_role("slider", name="step").press("Home")
        for name, step in (("forward", 1), ("next swap", 3), ("back", 2)):
            press(film, name)
            expect(film).to_contain_text(f"Step {step}:")
        press(film, "restart")
        expect(film.get_by_role("button", name="pause")).to_be_visible()

        press(explorer, "forward")
        expect(explorer.get_by_role("alert")).to_contain_text("run this cell again")


@pytest.mark.slow
def test_under_reduced_motion_a_film_waits_at_its_last_frame_and_an_explorer_plays(sampler):
    with lab.session(sampler, reduced_motion="reduce") as jupyter:
        jupyter.run_all()
        film, explorer = figure(jupyter.page, FILM), figure(jupyter.page, EXPLORER)
        expect(film).to_contain_text("Step 20:")
        expect(film.get_by_role("button", name="play")).to_be_visible()
        explorer.get_by_role("slider", name="step").fill("18")
        press(explorer, "play")
        expect(explorer).to_contain_text("Step 20:")
        expect(explorer.get_by_role("button", name="play")).to_be_visible()
