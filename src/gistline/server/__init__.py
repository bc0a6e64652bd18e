"""The reader's page and the HTTP API: a thin layer over the library. Needs the `server` extra."""
