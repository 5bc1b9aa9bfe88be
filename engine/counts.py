"""Small counts that are written as words."""

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

COUNT_WORDS = {"a": 1, "an": 1} | {word: count for count, word in enumerate(_WORDS, 1)}
