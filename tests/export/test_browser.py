import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support import lesson
from tutor.trace.events import Level

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"


@pytest.mark.skipif(CHROMIUM is None, reason="the browser test needs Chromium on the PATH")
def test_the_page_steps_with_keys_taps_and_links_while_offline(cli, file, tmp_path):
    trace = lesson("fp-growth").trace
    cli("trace", "fp-growth", "-o", tmp_path / "lesson.html")
    odd = file('"a<img src=x onerror=alert(1)>","</script>b"\n' * 2)
    cli("trace", "fp-growth", odd, "-s", "2", "--header", "no", "-o", tmp_path / "odd.html")
    address, faults, requests = (tmp_path / "lesson.html").as_uri(), [], set()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())
        page = browser.new_page(offline=True, has_touch=True, viewport={"width": 360, "height": 640})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
        page.goto(address)

        def step():
            return int(page.inner_text("#counter").removeprefix("step ").partition("/")[0])

        stages = []
        for number in trace.numbers(Level.STEP):
            assert step() == number and trace[number].event.narrate() in page.text_content("#story")
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            stages.append(page.inner_html("#stage"))
            page.keyboard.press("ArrowRight")
        for stage in stages[::-1][:30]:
            assert page.inner_html("#stage") == stage
            page.keyboard.press("PageUp")
        page.keyboard.press("Home")
        page.keyboard.press("ArrowDown")
        assert step() == trace.phases[1].start and page.url.endswith(f"#step-{step()}")

        page.goto(f"{address}#step-44")
        assert page.locator("#stage svg text", has_text="I4:2").is_visible()
        assert page.locator("#stage table tr.pointed").count() == 2
        page.tap("#next")
        assert step() == 45
        assert requests == {address}

        page.goto((tmp_path / "odd.html").as_uri())
        page.keyboard.press("End")
        assert "<img src=x onerror=alert(1)>" in page.inner_text("#stage") and page.locator("img").count() == 0
    assert faults == []
