"""The salience model: how likely each word and pair of words is to appear in a person's summary."""
