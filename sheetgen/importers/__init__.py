"""Other tools' monsters into sheetgen's TOML.

A creature goes through these steps:

1. `detection` asks each format in `registry` whether a file is its own. The format finds Candidates.
2. The format reads a Candidate into an ImportedCreature, with the help of `editions`.
3. `fitting` checks that against its system's keys, and `writer` lays it out as TOML.

`conversion` drives those steps in memory, and has `import_text`. `run` adds files, and has `import_files`.
A creature that is a changed copy of another finds it among the `originals`, which all files of a run share.
"""
