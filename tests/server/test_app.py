import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from canned_chat import ARTICLE, FAITHFUL, INVENTED

import gistline


def summarize(server, **fields):
    return server.client.post("/api/summarize", json=fields)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"words": 30, "focus": "parking"},
        {"method": "sfext", "sentences": 2, "settings": {"unit": "sentence"}},
    ],
)
def test_json_gives_the_librarys_summary(server, options):
    expected = json.loads(json.dumps(gistline.summarize(ARTICLE, **options).to_dict()))
    assert summarize(server, text=ARTICLE, **options).json() == {"source": None, **expected}


def test_an_upload_is_read_by_its_format_with_options_from_the_form(server):
    page = f"# Ferry\n\n{ARTICLE}".encode("utf-16")
    fields = {"method": "lead", "sentences": "1", "settings": '{"readable": false}', "focus": ""}
    found = server.client.post("/api/summarize", files={"file": ("渡轮.md", page)}, data=fields).json()
    assert (found["text"], found["source"]) == (FAITHFUL, "渡轮.md")
    assert found["passages"][0]["location"]["heading"] == "Ferry"


def test_several_uploads_are_merged(server):
    files = [("file", ("a.txt", b"The ferry runs hourly.")), ("file", ("b.txt", b"Dogs travel free."))]
    found = server.client.post("/api/summarize", files=files, data={"sentences": "2"}).json()
    assert [passage["source"] for passage in found["passages"]] == ["a.txt", "b.txt"]


def test_an_uploads_name_is_never_opened(server, tmp_path):
    (tmp_path / "secret.txt").write_text("The secret is kept here.")
    files = {"file": (str(tmp_path / "secret.txt"), b"Dogs travel free.")}
    assert server.client.post("/api/summarize", files=files).json()["text"] == "Dogs travel free."


@pytest.mark.parametrize(
    ("form", "media_type", "start"),
    [
        ("text", "text/plain", FAITHFUL),
        ("markdown", "text/markdown", "## "),
        ("html", "text/html", "<!doctype"),
    ],
)
def test_other_formats(server, form, media_type, start):
    response = summarize(server, text=ARTICLE, method="lead", format=form)
    assert response.headers["content-type"] == f"{media_type}; charset=utf-8"
    assert response.text.startswith(start)


@pytest.mark.parametrize(
    ("text", "options", "status"),
    [
        (" ", {}, 422),
        (ARTICLE, {"words": 0}, 400),
        (ARTICLE, {"words": 9, "ratio": 0.5}, 400),
        (ARTICLE, {"wrods": 9}, 400),
        (ARTICLE, {"settings": {"colour": 1}}, 400),
    ],
)
def test_an_error_has_the_librarys_message(server, text, options, status):
    with pytest.raises(gistline.GistlineError) as error:
        gistline.summarize(text, **options)
    response = summarize(server, text=text, **options)
    assert (response.status_code, response.json()) == (status, {"error": str(error.value)})


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"content": b"The ferry runs."}, "JSON object"),
        ({"content": b'{"text": "caf\xe9"}'}, "UTF-8"),
        ({"content": b'{"text": ' + b"[" * 100_000}, "JSON object"),
        ({"json": ["The ferry runs."]}, "JSON object"),
        ({"json": {}}, "send 'text'"),
        ({"json": {"text": 7}}, "text"),
        ({"json": {"file": "ferry.txt"}}, "can't name a file"),
        ({"json": {"text": "Go.", "format": "pdf"}}, "format"),
        ({"json": {"text": "Go."}, "params": {"words": 5}}, "URL"),
        ({"files": {"document": ("a.txt", b"Go.")}}, "'file'"),
        ({"content": b"x", "headers": {"content-type": "multipart/form-data"}}, "form"),
    ],
)
def test_a_malformed_request_is_told_the_cause(server, request_, cause):
    response = server.client.post("/api/summarize", **request_)
    assert response.status_code == 400
    assert cause in response.json()["error"]


def test_unknown_paths_and_methods_get_json_too(server):
    responses = [server.client.get("/docs"), server.client.get("/api/summarize")]
    assert [(each.status_code, list(each.json())) for each in responses] == [
        (404, ["error"]),
        (405, ["error"]),
    ]


def test_concurrent_requests_each_get_their_own_answer(server):
    def ask(number):
        return summarize(
            server, text=f"Boat {number} sails today." if number % 5 else "", words=9 + number % 2
        )

    with ThreadPoolExecutor(16) as threads:
        answers = [response.json().get("text") for response in threads.map(ask, range(80))]
    assert answers == [f"Boat {number} sails today." if number % 5 else None for number in range(80)]


def test_scoring(server):
    asked = {"summaries": ["the cats sat"], "references": [["the cat ran off"]], "stem": False}
    found = server.client.post("/api/evaluate", json=asked).json()
    assert found["scores"]["rouge1"]["precision"] == pytest.approx(1 / 3)
    assert found["scores"]["rouge1"]["recall"] == pytest.approx(1 / 4)
    assert "stem:none" in found["signature"]


def test_the_model_named_at_start_up_writes_with_support_and_doubts(model_server):
    faithful, invented = summarize(model_server, text=ARTICLE, model=model_server.model, words=40).json()[
        "generated"
    ]
    assert (faithful["support"][0]["text"], faithful["doubts"]) == (FAITHFUL, [])
    assert invented["text"] == INVENTED
    assert invented["doubts"]


def test_the_first_method_named_at_start_up_is_the_default(model_server):
    found = summarize(model_server, text=ARTICLE).json()
    assert (found["method"], found["model"]) == ("lead", None)
    assert summarize(model_server, text=ARTICLE, method="textrank").status_code == 400


def test_blocks_that_do_not_fit_their_text_are_refused(server):
    document = {"text": "Go on.", "source": None, "blocks": [[0, 99, "prose"]], "anchors": []}
    asked = {"documents": [document], "options": {}, "form": "parts", "labels": "en"}
    assert server.client.post("/page/summarize", json=asked).status_code == 422
