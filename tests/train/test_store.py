import tracemalloc

from gistline.train.store import Store


def test_items_come_back_from_disk_and_take_no_memory(tmp_path):
    tracemalloc.start()
    with Store(tuple[int, str], tmp_path) as store:
        for number in range(2000):
            store.append((number, "字" * 1000))
            assert store[number // 2][0] == number // 2
        held = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert held < 600_000  # a tenth of the text
        assert list(store) == [(number, "字" * 1000) for number in range(2000)]
        assert not list(tmp_path.iterdir())
