from needs import needs_module

torch = needs_module("torch")

from gistline.nn.trail import Trail


def test_the_trail_tells_which_of_two_like_words_was_copied():
    source, written = (torch.tensor([list(text.encode())]) for text in ("abcdebx", "abcdex"))
    trail = Trail.of(written, source)
    assert trail.runs[0, 1].tolist() == [0, 2, 0, 0, 0, 1, 0]
    assert trail.runs[0, 4].tolist() == [0, 0, 0, 0, 4, 0, 0]
    assert trail.used[0, -1].tolist() == [1, 2, 3, 4, 4, 1, 1]
