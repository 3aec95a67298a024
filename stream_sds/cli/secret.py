"""`stream-sds secret`: make, rotate and identify the one secret."""

import click

from stream_sds.keyring import Keyring, new_secret


@click.group()
def command() -> None:
    """Make or rotate the value of STREAM_SDS_SECRET."""


@command.command()
def new() -> None:
    """Print a secret for a new deployment."""
    click.echo(new_secret())


@command.command()
def rotate() -> None:
    """Print the successor of the current secret.

    It seals under a new key, still opens everything sealed so far, and gives the same pseudonyms.
    """
    click.echo(Keyring.require().rotated_secret())


@command.command()
def status() -> None:
    """Print the current secret's fingerprint and key ids, which are safe to share."""
    keyring = Keyring.require()
    click.echo(f"pseudonym fingerprint: {keyring.fingerprint}")
    click.echo(f"seals with key: {keyring.key_ids[-1]}")
    click.echo(f"opens keys: {', '.join(keyring.key_ids)}")
