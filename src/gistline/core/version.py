"""The version of Gistline."""

__version__ = "0.1.0"
