from gistline.discourse.words import tag_words


def test_tokenized_english_reads_as_published_english_does():
    published = tag_words("“They don’t,” Ann said, smiling.", "en")
    assert published == tag_words("`` They do n't , '' Ann said , smiling .", "en")
    assert published.forms == ['"', "they", "do", "n't", ",", '"', "ann", "said", ",", "smiling", "."]


def test_spaced_and_wrapped_chinese_reads_as_running_text_does():
    running = tag_words("大桥昨天正式通车，", "zh")
    assert running == tag_words("大桥 昨天 正\n式 通车 ,", "zh")
    assert running.forms == ["大桥", "昨天", "正式", "通车", ","]
    assert running.content() == ["大桥", "昨天", "正式", "通车"]
