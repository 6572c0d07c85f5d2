"""CSV, Markdown tables and workbooks, with our keys as columns or in the d20pfsrd layout.

`delimited` and `workbook` turn a file into rows of cells. `sheet` finds the `header` among them, and hands
each row below it to `own_keys` or `d20pfsrd`.
"""
