"""Each game as a plug-in: how its rules meet the table, and how its outcomes read."""
