import pytest
from canned_chat import ARTICLE
from hypothesis import given
from hypothesis import strategies as st
from needs import needs_module

jsonschema = needs_module("jsonschema")

VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 25, 0.5, 2.5, "", "lead", "en", "fr", "json", [], {}, {"fill": False}]
)


@pytest.fixture(scope="module")
def description(server):
    return server.client.get("/openapi.json").json()


def validator(description, body):
    schema = body["content"]["application/json"]["schema"]
    return jsonschema.Draft202012Validator({"components": description["components"], **schema})


def check_response(description, response):
    request = response.request
    operation = description["paths"][request.url.path][request.method.lower()]
    validator(description, operation["responses"][str(response.status_code)]).validate(response.json())


def test_the_description_is_valid_openapi(description):
    needs_module("openapi_spec_validator").validate(description)


@given(st.data())
def test_summarize_accepts_what_the_description_allows_and_no_more(server, description, data):
    body = description["paths"]["/api/summarize"]["post"]["requestBody"]
    names = [*body["content"]["application/json"]["schema"]["properties"], "tokenizer", "colour"]
    name = data.draw(st.sampled_from([name for name in names if name != "text"]))
    for value in data.draw(st.lists(VALUES, min_size=4, max_size=4)):
        asked = {"text": ARTICLE, name: value}
        response = server.client.post("/api/summarize", json=asked)
        check_response(description, response)
        if value is not None:  # null stands for an option that was left out
            assert response.is_success == validator(description, body).is_valid(asked), asked


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        ({"summaries": ["A cat.", "大桥通车"], "references": ["A dog.", ["大桥", "通车"]]}, 200),
        ({"summaries": ["A cat."], "references": ["A dog.", "A cow."]}, 422),
        ({"summaries": [], "references": []}, 422),
        ({"summaries": ["A cat."]}, 400),
        ({"summaries": ["A cat."], "references": ["A dog."], "level": "word"}, 400),
    ],
)
def test_evaluate_answers_as_described(server, description, asked, status):
    response = server.client.post("/api/evaluate", json=asked)
    check_response(description, response)
    assert response.status_code == status
    body = description["paths"]["/api/evaluate"]["post"]["requestBody"]
    assert validator(description, body).is_valid(asked) == (status != 400)


def test_health_answers_as_described(server, description):
    response = server.client.get("/api/health")
    check_response(description, response)
    assert response.json()["status"] == "ok"


def test_a_generated_summary_is_as_described(model_server):
    description = model_server.client.get("/openapi.json").json()
    response = model_server.client.post(
        "/api/summarize", json={"text": ARTICLE, "model": model_server.model, "words": 40}
    )
    check_response(description, response)
    assert set(response.json()) == set(description["components"]["schemas"]["SummaryReply"]["properties"])
    assert description["security"] == [{"token": []}]
