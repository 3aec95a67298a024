import pytest

from stream_sds.runtime.replay.alignment import Mark, Unclear, count_read


def marks(text):
    """Each letter is a record of one millisecond with its own key. A capital was rewritten."""
    return [Mark(1, letter.lower().encode(), ord(letter)) for letter in text]


def keyless(text):
    return [Mark(1, None, ord(letter)) for letter in text]


@pytest.mark.parametrize(
    ("old", "new", "is_level"),
    [
        ("ab|cd", "ab|cd", False),
        ("|abc", "|Abc", False),
        ("ab|cd", "aB|Cd", False),
        ("abc|", "abC|DEf", False),
        ("aaa|aa", "aaa|aa", False),
        ("abc|de", "aB|De", False),
        ("ab|cde", "a|De", False),
        ("ab|c", "xyab|zc", False),
        ("abc|", "a|", True),
    ],
)
def test_the_place_survives_rewritten_dropped_and_added_records(old, new, is_level):
    copies = [marks(text.replace("|", "")) for text in (old, new)]
    assert count_read(copies[0], old.index("|"), copies[1], is_level) == new.index("|")


def test_a_replay_that_is_behind_the_reader_gives_no_place():
    with pytest.raises(Unclear, match="not come as far"):
        count_read(marks("abcd"), 3, marks("a"), is_level=False)


def test_a_dropped_record_among_rewritten_ones_that_look_alike_gives_no_place():
    with pytest.raises(Unclear, match="look alike"):
        count_read(keyless("abcd"), 2, keyless("aXd"), is_level=True)
