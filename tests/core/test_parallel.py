import itertools
from concurrent.futures import ThreadPoolExecutor

from gistline.core.parallel import ordered_map


def test_maps_in_order_and_reads_only_a_little_ahead():
    numbers = itertools.count()
    with ThreadPoolExecutor(2) as pool:
        assert list(itertools.islice(ordered_map(pool, lambda n: n * n, numbers, ahead=3), 4)) == [0, 1, 4, 9]
    assert next(numbers) == 4 + 3
