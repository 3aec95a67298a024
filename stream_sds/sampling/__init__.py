"""Takes some records from topics or files, for `preview` and `discover` to look at."""
