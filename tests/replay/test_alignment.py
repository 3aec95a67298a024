import pytest

from stream_sds.runtime.replay.alignment import Mark, Unclear, count_read, without_tail


def marks(text):
    """Each letter is a record of one millisecond with its own key. A capital was rewritten."""
    return [Mark.of(1, letter.lower().encode(), letter.encode()) for letter in text]


def keyless(text):
    return [Mark.of(1, None, letter.encode()) for letter in text]


@pytest.mark.parametrize(
    ("old", "new", "is_level"),
    [
        ("ab|cd", "ab|cd", False),
        ("|abc", "|Abc", False),
        ("ab|cd", "aB|Cd", False),
        ("abc|", "abC|", False),
        ("pa|bq", "p|Bq", False),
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


def test_a_dropped_record_and_an_added_one_do_not_pass_for_two_rewritten_ones():
    with pytest.raises(Unclear, match="look alike"):
        count_read(marks("pabq"), 2, marks("pBXq"), is_level=True)
    with pytest.raises(Unclear, match="look alike"):
        count_read(keyless("pabqr"), 2, keyless("pBXqyr"), is_level=True)


def test_a_record_whose_key_was_rewritten_is_not_repeated_beside_a_dropped_one():
    old = [Mark.of(time_ms, b"ann@example.org", b"") for time_ms in (1, 2, 3)]
    new = [Mark.of(time_ms, b"pseudonym", b"") for time_ms in (1, 3)]
    assert count_read(old, 2, new, is_level=True) == 1


def test_a_replay_that_began_after_the_reader_gives_no_place():
    old = [Mark.of(time_ms, None, b"") for time_ms in range(5)]
    with pytest.raises(Unclear, match="lacks the group's next record"):
        count_read(old, 1, old[3:], is_level=True)
    assert count_read(old, 3, old[3:], is_level=True) == 0


def test_a_tail_is_taken_off_although_some_of_it_is_gone():
    assert without_tail(marks("abcE"), marks("cde")) == marks("ab")
