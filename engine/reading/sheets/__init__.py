"""Reading a sheet as people keep it, in stages. Each figure is read, asked about, or listed as not used.

1. `pasted_lines` makes lines of a text, and takes off their markup.
2. `rosters` parts the lines of several characters.
3. `columns` puts each cell of a table beside its name.
4. `paste` follows the headings, and has `sheet_entries` cut each line into entries.
5. `trait_reader` hands each entry to a game's reader, and keeps what that did not use.
"""
