"""Reading a roll, in stages.

1. `requests` parts a text into rolls, and takes off each one's repeat, label and word for who sees it.
2. What is left is read by `phrase`, whose terms a game gives their meaning, or by `general_notation`, with
   `dice_groups` for each group's modifiers.
3. `labels` lets the words after a roll be its label only if they are plainly prose.
4. `respellings` says what a refused roll may have meant.

`english` has the words that every stage understands.
"""
