import pytest

from stream_sds.config.dump import dump_config
from stream_sds.config.load import parse_config


@pytest.mark.parametrize("is_compact", [False, True])
@pytest.mark.parametrize(
    "text",
    ["1e3", "007", "no", "null", "${HOME}", "$${A}", r"\${A}", "“a”", "a\xa0b", "é\n", r"\b: #"],
)
def test_text_is_read_back_as_it_was(text, is_compact):
    mask = {"field": "a", "method": "replace", "value": text}
    written = dump_config({"policies": {"p": {"processors": [{"mask": [mask]}]}}}, is_compact)
    assert parse_config(written).policies["p"].processors[0].mask[0].value == text
