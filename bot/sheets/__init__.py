"""Reading a typed, pasted or uploaded sheet at the table, in whichever game it is."""
