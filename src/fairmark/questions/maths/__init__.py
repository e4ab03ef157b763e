"""Typed mathematics: from its spellings to tokens, to a formula, and to whether two agree."""
