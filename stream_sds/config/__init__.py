"""The configuration file as strict structs: data only, one module per section."""
