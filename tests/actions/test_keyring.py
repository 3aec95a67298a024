import pickle
import subprocess
import sys

import pytest
from click.testing import CliRunner

from stream_sds.cli import main
from stream_sds.errors import UserError
from stream_sds.keyring import SECRET_FILE_VARIABLE, SECRET_VARIABLE, Keyring, SealError

SECRET = "a made-up secret of more than thirty-two characters"
KEYRING = Keyring.from_secret(SECRET)


@pytest.fixture(autouse=True)
def no_secret(monkeypatch):
    monkeypatch.delenv(SECRET_VARIABLE, raising=False)
    monkeypatch.delenv(SECRET_FILE_VARIABLE, raising=False)


def test_a_missing_secret_comes_with_the_way_to_make_one():
    assert Keyring.from_environment() is None
    with pytest.raises(UserError, match="stream-sds secret new"):
        Keyring.require()


@pytest.mark.parametrize("saved", [SECRET, f"{SECRET}\n", f"\ufeff{SECRET}\r\n\r\n"])
def test_a_file_gives_the_same_keys_as_the_variable(saved, tmp_path, monkeypatch):
    (tmp_path / "secret").write_bytes(saved.encode())
    monkeypatch.setenv(SECRET_FILE_VARIABLE, str(tmp_path / "secret"))
    assert Keyring.require().pseudonym(b"a") == KEYRING.pseudonym(b"a")


@pytest.mark.parametrize("variable", [SECRET_VARIABLE, SECRET_FILE_VARIABLE])
def test_the_keys_do_not_depend_on_the_locale(variable, tmp_path):
    secret, file = SECRET + " é", tmp_path / "secret"
    file.write_bytes(secret.encode())
    value = secret.encode() if variable == SECRET_VARIABLE else file
    environment = {variable: value, "LC_ALL": "C", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "stream_sds", "secret", "status"]
    status = subprocess.check_output(command, env=environment, text=True)
    assert Keyring.from_secret(secret).fingerprint in status


def test_an_unreadable_file_or_two_sources_are_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(SECRET_FILE_VARIABLE, str(tmp_path / "absent"))
    with pytest.raises(UserError, match="Cannot read"):
        Keyring.from_environment()
    monkeypatch.setenv(SECRET_VARIABLE, SECRET)
    with pytest.raises(UserError, match="not both"):
        Keyring.from_environment()


@pytest.mark.parametrize(
    ("secret", "problem"),
    [
        ("x" * 31, "32 characters"),
        (f"{'n' * 40},{'o' * 40}", "list of secrets"),
        (f"{'n' * 40}\n{'o' * 40}", "list of secrets"),
        (KEYRING.rotated_secret()[:-1], "damaged"),
        (KEYRING.rotated_secret()[:-72] + "0" * 8, "damaged"),
        (f'"{KEYRING.rotated_secret()}"', "damaged"),
    ],
    ids=["short", "commas", "lines", "cut", "key-removed", "quoted"],
)
def test_a_secret_that_would_silently_change_pseudonyms_is_refused(secret, problem):
    with pytest.raises(UserError, match=problem) as caught:
        Keyring.from_secret(secret)
    assert secret[20:] not in str(caught.value)


def test_rotation_keeps_pseudonyms_and_opens_what_was_sealed_before():
    second = Keyring.from_secret(KEYRING.rotated_secret())
    third = Keyring.from_secret(second.rotated_secret())
    assert third.pseudonym(b"a") == KEYRING.pseudonym(b"a")
    assert (third.derive("x"), third.fingerprint) == (KEYRING.derive("x"), KEYRING.fingerprint)
    assert [third.open(old.seal(b"a", "x"), "x") for old in (KEYRING, second)] == [b"a", b"a"]
    with pytest.raises(SealError, match=third.key_ids[-1]):
        second.open(third.seal(b"a", "x"), "x")


def test_each_use_and_each_secret_has_its_own_key():
    assert KEYRING.derive("a") != KEYRING.derive("b")
    assert KEYRING.pseudonym(b"a") != Keyring.generate().pseudonym(b"a")
    with pytest.raises(SealError):
        KEYRING.open(KEYRING.seal(b"a", "one use"), "another")


def test_any_change_to_a_sealed_value_is_noticed():
    sealed = KEYRING.seal(b"hello", "x")
    for index in range(len(sealed)):
        flipped = sealed[:index] + bytes([sealed[index] ^ 1]) + sealed[index + 1 :]
        for damaged in (flipped, sealed[:index]):
            with pytest.raises(SealError):
                KEYRING.open(damaged, "x")


def test_a_keyring_reaches_a_worker_process_but_no_log():
    sealed = KEYRING.seal(b"a", "x")
    assert pickle.loads(pickle.dumps(KEYRING)).open(sealed, "x") == b"a"
    assert repr(KEYRING) == object.__repr__(KEYRING)


def test_the_secret_command_makes_and_rotates(monkeypatch):
    def run(name):
        return CliRunner().invoke(main, ["secret", name], catch_exceptions=False).stdout

    monkeypatch.setenv(SECRET_VARIABLE, run("new"))
    before = run("status").splitlines()
    monkeypatch.setenv(SECRET_VARIABLE, run("rotate"))
    after = run("status").splitlines()
    assert before[0] == after[0]
    assert before[1] != after[1]
    assert after[2].startswith(before[2] + ", ")
