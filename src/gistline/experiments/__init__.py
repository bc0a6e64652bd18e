"""The three papers' experiments: each trains its systems, scores them, and weighs the paper's claims."""
