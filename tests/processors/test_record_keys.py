import pytest

from tests.support.pipelines import KEYRING, policy, records

MASK = "processors: {mask: {field: after.name, method: remove}}"
EVENT = '{"after":{"name":"Ann Lee"}}'


@pytest.fixture(scope="module")
def only_a_mask():
    return policy(f"{{{MASK}}}")


def envelope(built, value, key=None, headers=None):
    batch = records(value)
    batch.keys[0], batch.headers[0] = key, headers
    (output,) = built.process(batch).outputs
    return output.keys[0], output.headers[0]


def test_the_default_rules_scan_keys_and_headers_but_not_values(only_a_mask):
    batch = records('{"to":"ann@example.com"}')
    batch.keys[0], batch.headers[0] = b"ann@example.com", [("to", b"ann@example.com")]
    (output,) = only_a_mask.process(batch).outputs
    assert output.values == batch.values
    assert output.keys == [KEYRING.pseudonym(b"ann@example.com")]
    assert output.headers == [[("to", b"[REDACTED:email]")]]


def test_a_masked_value_does_not_leave_in_the_key_or_a_header(only_a_mask):
    headers = [("by", b"Ann Lee"), ("Name", b"Bo"), ("other", b"Ann Leeds"), ("null", None)]
    assert envelope(only_a_mask, EVENT, b"user/Ann Lee", headers) == (
        KEYRING.pseudonym(b"user/Ann Lee"),
        [("by", b"[REDACTED:mask]"), ("Name", b"[REDACTED:mask]"), *headers[2:]],
    )


@pytest.mark.parametrize("value", [EVENT, None])
def test_a_json_key_gets_the_same_pseudonym_on_its_tombstone(only_a_mask, value):
    key, _ = envelope(only_a_mask, value, b'{"name":"Ann Lee","shop":7}')
    assert key == b'{"name":"%b","shop":7}' % KEYRING.pseudonym(b"Ann Lee")


@pytest.mark.parametrize("key", [b"order-1", b"42", b"\0\0\0\x07", b"{not json"])
def test_an_unrelated_key_stays(only_a_mask, key):
    assert envelope(only_a_mask, '{"after":{"name":42}}', key)[0] == key


@pytest.mark.parametrize("value", [EVENT, None])
def test_pseudonymize_keys_covers_every_key(value):
    built = policy(f"{{pseudonymize_keys: true, {MASK}}}")
    assert envelope(built, value, b"Ann Lee")[0] == KEYRING.pseudonym(b"Ann Lee")
