"""The page of `preview --web`, its server, and the process in which edits are tried."""
