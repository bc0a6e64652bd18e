import lxml.html

from gistline import summarize
from gistline.render.html import source_html, summary_parts, to_html
from gistline.render.labels import ENGLISH
from gistline.render.reading import Reading
from gistline.text.document import Document

FERRY = "Crossing\n\nThe ferry runs\r\nevery hour. Tickets cost four pounds.\n\nDogs travel free of charge."


def reading_of(text, source=None, **options):
    document = Document(text, source=source)
    return Reading(summarize(document, method="lead", **options), [document])


def page_of(*readings):
    return lxml.html.fromstring(to_html(readings, ENGLISH))


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def test_the_whole_source_is_shown_with_the_passages_marked():
    page = page_of(reading_of(FERRY, sentences=1))
    assert texts(page, "//article") == [" ".join(FERRY.split())]
    assert texts(page, "//mark") == ["The ferry runs every hour."]
    assert texts(page, "//p[@class='origins']") == ["Crossing"]


def test_each_sentence_links_to_its_own_passage_among_several_documents():
    page = page_of(reading_of(FERRY, sentences=2), reading_of(FERRY.replace("ferry", "barge"), sentences=2))
    links = page.xpath("//a[@class='sentence']")
    assert len(links) == 4
    for link in links:
        assert texts(page, f"//*[@id='{link.get('href')[1:]}']") == [link.text]


def test_wrapped_chinese_gains_no_spaces():
    text = "新建的跨江大桥昨天正式通车，两岸\n居民过江的时间缩短到十分钟。"
    assert texts(page_of(reading_of(text)), "//article") == [text.replace("\n", "")]


def test_markup_and_escape_sequences_stay_text():
    sentence = 'Write <script>alert(1)</script> and "><img src=x> with \x1b[2J here.'
    name = '"></title><img src=x>.txt'
    reading = reading_of(f"<b onclick=x>Title\n\n{sentence}", name)
    page = page_of(reading)
    assert not page.xpath("//script | //img | //*[@onclick]")
    assert texts(page, "//head/title | //h1") == [name, name]
    assert sentence.replace("\x1b", r"\x1b") in texts(page, "//mark")


def test_the_page_loads_nothing():
    page = page_of(reading_of(FERRY))
    assert {link[:1] for _, _, link, _ in page.iterlinks()} == {"#"}


def test_a_generated_summary_shows_support_doubts_and_the_share_seen(generated_reading):
    page = page_of(generated_reading)
    assert texts(page, "//li[contains(@class, 'doubtful')]") == [
        'page 2 Smith sells tickets. Check this the source lacks "Smith" 50% Tickets cost four pounds.'
    ]
    assert texts(page, "//mark") == ["The ferry runs every hour.", "Tickets cost four pounds."]
    assert page.xpath("//@data-place") == ["page 1", "page 2"]
    assert "tiny read 75% of the source" in page.text_content()


def test_parts_replace_just_the_blocks_that_hold_a_mark():
    reading = reading_of(FERRY, sentences=1)
    source = lxml.html.fromstring(source_html(reading.documents, ENGLISH))
    (block,) = lxml.html.fragments_fromstring(summary_parts(reading, ENGLISH)["blocks"])
    assert block.text_content() == source.get_element_by_id(block.get("id")).text_content()
    assert texts(block, "mark") == ["The ferry runs every hour."]
    assert not source.xpath("//mark")
