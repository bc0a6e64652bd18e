import pytest

from gistline.core.errors import OptionError
from gistline.core.options import Options
from gistline.server.offer import Offer

URL = "http://127.0.0.1:9/v1"
OFFER = Offer(
    methods=("sfext", "lead"),
    models=(URL, "pgabs"),
    model_name="tiny",
    tokenizer="tokenizer.json",
    settings={"fill": "false", "model.retries": "0"},
)


@pytest.mark.parametrize("offer", [Offer(), OFFER])
@pytest.mark.parametrize(
    "asked",
    [
        {"method": "."},
        {"method": "runs/mine"},
        {"model": "someone/model"},
        {"model": "."},
        {"model": "http://127.0.0.1:10/v1"},
        {"model": URL, "model_name": "another"},
        {"tokens": 9, "tokenizer": "tokenizer.json"},
        {"model": URL, "settings": {"model.tokenizer": "folder"}},
        {"settings": {"weights": "runs/mine"}},
        {"settings": {"weights": ["runs"]}},
    ],
)
def test_a_request_cannot_name_a_path_a_download_or_a_url(offer, asked):
    with pytest.raises(OptionError, match=r"offers no|can't set|must be a number"):
        offer.options(asked)


def test_what_was_fixed_at_start_up_applies_where_it_belongs():
    assert OFFER.options({"method": "lead", "words": 9}) == Options(method="lead", words=9)
    assert OFFER.options({"model": "pgabs"}).model_name is None
    assert OFFER.options({"model": URL, "tokens": 9, "settings": {"overlap": 0.5}}) == Options(
        method="sfext",
        settings={"fill": "false", "model.retries": "0", "overlap": 0.5},
        tokens=9,
        tokenizer="tokenizer.json",
        model=URL,
        model_name="tiny",
    )


def test_a_models_settings_need_a_model():
    with pytest.raises(OptionError, match="without a model"):
        Offer(settings={"model.retries": "0"}).to_prepare()
