"""The second stage: models that write new sentences, and their join to the first."""
