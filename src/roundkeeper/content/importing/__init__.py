"""Other people's formats, read into ordinary encounter entries and maps.

`formats.read_import` is the way in. No reader knows a rule: each gives an entry's keys, and the
ruleset has the last word on them. Whatever is not understood is listed, never guessed.
"""
