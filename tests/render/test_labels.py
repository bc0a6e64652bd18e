import pytest

from gistline.core.summary import Location
from gistline.render.labels import CHINESE, ENGLISH, percent


@pytest.mark.parametrize(("share", "shown"), [(1, "100%"), (0.998, "99%"), (0.426, "43%"), (0.001, "<1%")])
def test_a_part_is_never_rounded_to_all_or_nothing(share, shown):
    assert percent(share) == shown


def test_a_location_is_in_the_language_of_the_labels():
    assert ENGLISH.location(Location(page=3, heading="Costs")) == "page 3, Costs"
    assert CHINESE.location(Location(page=3, heading="成本")) == "第 3 页, 成本"
    assert CHINESE.location(Location(time=3725)) == "1:02:05"
