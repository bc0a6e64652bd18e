"""The PyTorch networks. Shapes in comments: B articles, S source tokens, T summary tokens, K beams."""
