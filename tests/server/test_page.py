"""The page, end to end in headless Chromium."""

import re

import pytest
from canned_chat import ARTICLE, FAITHFUL, INVENTED
from needs import needs_module, needs_program

playwright = needs_module("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=2</script>'


@pytest.fixture(scope="module")
def browser():
    chromium = needs_program("chromium")
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=[only_loopback])


@pytest.fixture
def visit(browser, server):
    """Opens the page, and fails the test if a script throws or anything is asked of another host."""
    pages, faults = [], []

    def visit(url=server.url, **context):
        page = browser.new_page(**{"locale": "en-GB", "reduced_motion": "reduce"} | context)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "request", lambda asked: asked.url.startswith("http://127.0.0.1:") or faults.append(asked.url)
        )
        page.goto(url)
        pages.append(page)
        return page

    yield visit
    for page in pages:
        page.close()
    assert faults == []


def paste(page, text):
    page.get_by_label("Text to summarize").fill(text)
    page.get_by_role("button", name="Summarize").click()


def sentences(page):
    expect(page.locator(".sentence").first).to_be_visible()
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    return page.locator(".sentence").all_inner_texts()


def test_the_slider_the_focus_and_the_method_change_the_summary_and_its_marks(visit):
    page = visit()
    paste(page, ARTICLE)
    automatic = sentences(page)
    assert page.locator("#source mark").all_inner_texts() == automatic

    page.get_by_label("Length").press("End")
    assert len(sentences(page)) > len(automatic)
    page.get_by_label("Length").press("Home")
    expect(page.locator("#amount")).to_have_text("up to 20 words")
    assert len(" ".join(sentences(page)).split()) <= 20
    assert page.locator("#source mark").all_inner_texts() == sentences(page)
    assert page.locator("#source").inner_text().split() == ARTICLE.split()
    expect(page.locator("#strip .tick")).to_have_count(len(sentences(page)))

    page.get_by_label("Focus").fill("parking")
    expect(page.locator(".lines")).to_contain_text("parking")
    page.get_by_label("Method").select_option("textrank")
    expect(page.locator(".facts")).to_contain_text("textrank")
    keyword = page.locator(".keywords button").first.inner_text()
    page.locator(".keywords button").first.click()
    expect(page.get_by_label("Focus")).to_have_value(keyword)


def test_by_keyboard_on_a_phone_a_sentence_leads_to_its_source_and_back(visit):
    page = visit(viewport={"width": 360, "height": 640}, is_mobile=True)
    page.get_by_label("Text to summarize").fill(ARTICLE)
    page.keyboard.press("Control+Enter")
    first = sentences(page)[0]
    mark = page.locator("#source mark").first
    expect(mark).not_to_be_in_viewport()
    for key in ("Tab", "Tab", "Tab", "Enter"):  # past Copy and Download
        page.keyboard.press(key)
    expect(mark).to_be_in_viewport()
    expect(page.locator("mark.current")).to_have_text(first)
    page.keyboard.press("Escape")
    expect(page.locator(".sentence").first).to_be_focused()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_dropped_files_are_merged_with_markup_kept_as_text_and_a_bad_one_reported(visit):
    page = visit()
    name = "<img src=x onerror=document.title=3>.txt"
    files = [[name, f"Readers see {MARKUP} as plain text."], ["ferry.txt", ARTICLE], ["<b>empty.txt", ""]]
    dropped = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, text] of files) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        files,
    )
    page.dispatch_event("body", "dragenter", {"dataTransfer": dropped})
    page.get_by_text("Drop to summarize").dispatch_event("drop", {"dataTransfer": dropped})
    expect(page.locator("#source h3")).to_have_text([name, "ferry.txt"])
    expect(page.get_by_role("alert")).to_contain_text("<b>empty.txt")

    page.get_by_role("radiogroup").get_by_text(name).click()
    expect(page.locator(".lines")).to_contain_text(MARKUP)
    expect(page.locator("#source")).not_to_contain_text("ferry")
    expect(page.locator("main img, main script, #documents img, #errors b")).to_have_count(0)
    assert page.title() == "Gistline"


def test_copy_and_download(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.set_input_files(
        "#files", {"name": "ferry.txt", "mimeType": "text/plain", "buffer": ARTICLE.encode()}
    )
    shown = sentences(page)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "\n".join(shown)

    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Markdown").click()
    assert download.value.suggested_filename == "ferry-summary.md"
    assert f"- {shown[0]}" in download.value.path().read_text(encoding="utf-8")


def test_errors_are_in_plain_words_and_the_text_stays(visit):
    page = visit()
    paste(page, "... !!!")
    expect(page.get_by_role("alert")).to_contain_text("no words")
    expect(page.get_by_label("Text to summarize")).to_have_value("... !!!")

    paste(page, ARTICLE)
    shown = sentences(page)
    page.route("**/page/summarize", lambda route: route.abort())
    page.get_by_label("Length").press("Home")
    expect(page.get_by_role("alert")).to_contain_text("isn't answering")
    assert sentences(page) == shown
    page.go_back()
    expect(page.get_by_label("Text to summarize")).to_be_visible()
    expect(page.get_by_label("Text to summarize")).to_have_value(ARTICLE)


def test_a_chinese_reader_in_the_dark_is_one_click_from_an_example(visit):
    page = visit(locale="zh-CN", color_scheme="dark")
    page.get_by_role("button", name="一篇中文文章").click()
    assert all(sentence.endswith(("。", "”")) for sentence in sentences(page))
    expect(page.locator(".facts")).to_contain_text("字")

    def brightness():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0])

    assert brightness() < 50
    page.get_by_role("button", name="English").click()
    page.get_by_label("Switch between light and dark").click()
    expect(page.locator(".facts")).to_contain_text("words")
    assert brightness() > 200


def test_with_a_token_and_a_model_each_sentence_shows_its_support_or_its_doubts(visit, model_server):
    page = visit(model_server.url)
    expect(page.get_by_role("alert")).to_contain_text("needs a token")
    page.goto(f"{model_server.url}#token={model_server.token}")
    expect(page.locator("#model :checked")).to_have_text("canned")
    assert page.url == model_server.url

    paste(page, ARTICLE)
    assert sentences(page) == [FAITHFUL, INVENTED]
    expect(page.locator(".support q").first).to_have_text(FAITHFUL)
    expect(page.locator(".doubtful .sentence")).to_have_text(INVENTED)
    expect(page.locator(".doubts")).to_contain_text("93")


def test_where_the_model_fails_the_chosen_passages_are_shown_with_the_error(visit, model_server):
    def fail_the_model(route):
        if route.request.post_data_json["options"]["model"]:
            route.fulfill(status=422, json={"error": "the model is down"})
        else:
            route.fallback()

    page = visit(f"{model_server.url}#token={model_server.token}")
    expect(page.locator("#model :checked")).to_have_text("canned")
    page.route("**/page/summarize", fail_the_model)
    paste(page, ARTICLE)
    expect(page.get_by_role("alert")).to_contain_text("the model is down")
    assert sentences(page) == page.locator("#source mark").all_inner_texts()
