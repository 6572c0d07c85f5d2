"""PDF books with a text layer.

`extraction` gives each page's words, `margins` drops its heads and feet, `columns` puts the rest in reading
order, `asides` moves sidebars out of stat blocks, and `markdown` writes the lines for the text importer.
"""
