"""General dice notation, one stage a file: read, tree, roll, odds."""
