import re
import xml.etree.ElementTree as ET

from gistline.metrics.evaluation import evaluate
from gistline.render.scores import to_html, to_text

SOURCES = ["The dam broke. Water rose fast. People fled north."]


def evaluation(name):
    return evaluate(
        {"lead": ["The dam broke."], name: [""]}, ["The dam broke.\nPeople ran."], SOURCES, zones=3
    )


def test_text_has_the_scores_the_test_and_the_signature():
    text = to_text(evaluation("ours\x1b[2J"))

    assert re.search(r"lead +ROUGE-1 +100.00 +60.00 +75.00 +75.00 to 75.00", text)
    assert re.search(r"ours\\x1b\[2J +ROUGE-1 +-75.00", text)
    assert "Signature: refs:1|tok:perl|" in text
    assert "which score 0: 1" in text
    assert "\x1b" not in text


def test_html_is_one_page_with_a_table_and_a_chart_and_names_stay_text():
    page = to_html(evaluation("<script>x</script>"))
    chart = ET.fromstring(re.search("<svg.*</svg>", page, re.DOTALL)[0])

    assert ">75.00</td>" in page
    assert "<script" not in page
    assert not re.search("(src|href)=", page)
    titles = [title.text for title in chart.iterfind(".//{*}circle/{*}title")]
    assert titles[:4] == ["(references): 50.00", "(references): 0.00", "(references): 50.00", "lead: 100.00"]
