import xml.etree.ElementTree as ET

import pytest

from gistline.render.charts import LineChart


@pytest.mark.parametrize("values", [[0, 37.5, 75], [-0.4, 0.1, 0.6], [0, 0, 0]])
def test_points_are_placed_in_proportion_and_inside_the_axes(values):
    svg = ET.fromstring(LineChart("T", "x", "y", ["a", "b", "c"], {"one": values}).to_svg())
    low, middle, high = (float(point.get("cy")) for point in svg.iterfind("{*}circle"))

    assert 296 >= low >= high >= 16
    assert middle == pytest.approx((low + high) / 2, abs=0.1)
    assert (low > high) == (values[0] < values[-1])
