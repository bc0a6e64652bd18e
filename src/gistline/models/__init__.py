"""The format of a model folder, and the weights that ship with Gistline."""
