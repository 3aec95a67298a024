"""The command line, with the defect that SABOTAGE names. Spawned workers import this too."""

import os

from stream_sds.cli import main
from stream_sds.runtime.transaction import Transactions
from stream_sds.scanner.scanner import BatchScanner

POISON = b"poison"


def commit_offsets_apart():
    def commit(self, results, offsets, consumer):
        self.producer.begin_transaction()
        self._write(results)
        self.producer.commit_transaction()
        consumer.commit(offsets=self._commits(offsets), asynchronous=False)

    Transactions.commit = commit


def raise_in_scan():
    scan = BatchScanner.scan

    def scan_or_raise(self, batch, rows):
        scan(self, batch, rows)
        for row in rows:
            if POISON in (original := batch.source.values[row]):
                raise ValueError(original)

    BatchScanner.scan = scan_or_raise


{"commit": commit_offsets_apart, "step": raise_in_scan}[os.environ["SABOTAGE"]]()

if __name__ == "__main__":
    main()
