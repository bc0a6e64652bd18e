"""The `gistline` command: a thin layer over the library, one module a subcommand."""
