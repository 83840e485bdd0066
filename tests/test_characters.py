import pytest

from songtrace.export.characters import KEY, read_key


@pytest.mark.parametrize("text", ["label,type\nA,NA\n1,a+b\n", "Label;TYPE\r\nA;NA\r\n1;a+b\r\n"])
def test_a_key_may_be_saved_again_by_hand(tmp_path, text):
    (tmp_path / KEY).write_text(text, newline="")
    assert read_key(tmp_path) == {"A": "NA", "1": "a+b"}
